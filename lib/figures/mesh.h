/* The positions of a mesh's nodes, read from arrays whose axes may be in any order. */
#pragma once

#include "oplearn/figure.h"

enum { MOST_COORDINATES = 3 };

/* An array with an axis for the nodes. It may have one for the coordinates and one for the samples, which are else -1. */
typedef struct {
    opl_source *source;
    int node_axis, coordinate_axis, sample_axis;
} position_array;

/* All zeros without any positions. */
struct opl_mesh {
    position_array arrays[MOST_COORDINATES];
    size_t array_count, coordinates, nodes;
};

/* Fills values[coordinate][node] for one of `count` samples or trajectories. */
opl_status mesh_read(const opl_mesh *mesh, size_t sample, size_t count, double *values);
