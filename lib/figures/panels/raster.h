/* Which point of a grid or a mesh each pixel of an image shows. */
#pragma once

#include "figures/panels/section.h"
#include "figures/plot/plot.h"

enum { MOST_SIDE = 256, NO_POINT = -1 };

typedef struct {
    size_t columns, rows;
    plot_box box;
    int points[MOST_SIDE * MOST_SIDE]; /* row by row from the bottom; NO_POINT where there is none */
} raster;

/* The nearest point, with at most `side` pixels along an axis. An axis without positions fills [0, 1]. */
void raster_of_grid(raster *image, const section *grid, size_t side);

/* The nearest node, except in the holes of the mesh and around it. `positions` is [coordinate][node], with 2 or 3
 * coordinates. Of 3, it shows the nodes next to the middle of the third. False if memory ran out. */
bool raster_of_mesh(raster *image, const double *positions, size_t coordinates, size_t nodes);
