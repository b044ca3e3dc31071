/* Reading positions from files: along an axis, and of a mesh's nodes. Where a function here returns an exit code, it has
 * printed the reason for any failure. */
#pragma once

#include "flags/arguments.h"

bool holds_positions(opl_type type);

/* Reads the whole of one axis, at the entries `start` of the others. */
int read_along(opl_source *source, const size_t *start, int axis, double *values);

enum { MOST_COORDINATES = 3 };

/* An array with an axis for the nodes. It may have one for the coordinates and one for the samples, which are else -1. */
typedef struct {
    const char *name;
    opl_source *source;
    int node_axis, coordinate_axis, sample_axis;
} position_array;

/* All zeros without any. */
typedef struct {
    position_array arrays[MOST_COORDINATES];
    size_t array_count, coordinates, nodes;
} mesh_positions;

/* A flag parser that adds the name of an array to a mesh_positions. */
const char *parse_positions(const flag *self, const char *text);

/* Opens the arrays, for the nodes of the model's mesh, and protects them from being overwritten. */
int mesh_positions_open(mesh_positions *mesh, const opl_model *model);

/* Fills values[coordinate][node] for one of `count` samples or trajectories. */
int mesh_positions_read(const mesh_positions *mesh, size_t sample, size_t count, double *values);
