/* The flags that ask for a picture, and writing it. Where a function here returns an exit code, it has printed the reason
 * for any failure. */
#pragma once

#include "flags/arguments.h"

/* A flag parser for a const char * that must end in .svg or .png. */
const char *parse_plot_path(const flag *self, const char *text);

enum { MOST_POSITION_ARRAYS = 3 };

/* All zeros without any. */
typedef struct {
    const char *names[MOST_POSITION_ARRAYS];
    size_t array_count;
    opl_mesh *opened;
} mesh_positions;

/* A flag parser that adds the name of an array to a mesh_positions. */
const char *parse_positions(const flag *self, const char *text);

/* Opens the arrays, for the nodes of the model's mesh, and protects them from being overwritten. */
int mesh_positions_open(mesh_positions *mesh, const opl_model *model);

/* Writes and frees a figure, if `made`, the status of its maker, is OPL_OK. */
int write_plot(opl_status made, opl_figure *figure, const char *subject, const char *path);
