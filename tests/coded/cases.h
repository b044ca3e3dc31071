/* Random grids and bases, and running a coder on them. */
#pragma once

#include "kinds/coded/codes/coder.h"
#include "tests/api/samples.h"

/* Of every kind of points, with odd, prime and single extents, offsets and, if `uneven`, coordinates. Those last
 * until release_samples, as do the arrays below. */
field_shape random_grid(random_stream *stream, int axes, int channels, bool uneven);
field_shape uniform_line(int extent, opl_points points);

/* Fixed bases, or grid too, with modes that the grid carries. */
coded_side random_side(random_stream *stream, const field_shape *grid, bool with_grid);
coded_side side_on(const field_shape *grid, opl_basis basis, int modes);

double *random_values(random_stream *stream, size_t count);
double *run_coder(const coder *c, const double *in);
double *encoded(const coded_side *coded, const field_shape *grid, opl_backend backend, const double *field);
double *decoded(const coded_side *coded, const field_shape *grid, opl_backend backend, const double *code);

/* Whether the models' arrays of this name have the same bytes. */
bool same_array(const opl_model *a, const opl_model *b, const char *name);

/* The sum of (a - b)^2; b may be NULL. */
double squared_distance(const double *a, const double *b, size_t count);
