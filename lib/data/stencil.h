/* Lagrange interpolation along one axis: which points to take, and their weights. */
#pragma once

#include "data/shape.h"

enum { MOST_STENCIL_POINTS = 6 };

/* The first `count` points of an axis. On a periodic one they repeat without end. */
typedef struct {
    const field_shape *shape;
    int axis, count;
    bool periodic;
} axis_points;

/* The entries past `count` are zero. */
typedef struct {
    int count, points[MOST_STENCIL_POINTS];
    int nearest; /* of those; it can stand in where another is missing */
    double weights[MOST_STENCIL_POINTS];
} stencil;

/* For the value at x, from `width` points around `next`, the first point past x. Unless the axis is periodic, they are
 * moved inwards at its ends, and it must have that many. */
stencil stencil_at(const axis_points *points, int width, int next, double x);

/* The transpose of interpolating from `points` points by `count` stencils: from in[count][inner] to
 * out[points][inner]. */
void stencils_spread(const stencil *stencils, size_t count, size_t points, size_t inner, const double *in,
                     double *out);
