/* Interpolation needs a value at every point, so a field's missing points first get some from those around them. */
#pragma once

#include "data/shape.h"

/* Fills the NaNs of a row-major field [channel][point] from their edge inwards, a layer at a time: each gets the mean of
 * its neighbours along the axes that have values by then. `work` is gaps_work doubles. */
void gaps_fill(const field_shape *grid, double *field, void *work);
size_t gaps_work(const field_shape *grid);

/* The transpose of filling the points of a mask: it hands each one's value to those that it was filled from, and leaves
 * zero. `work` has room for one channel more than gaps_fill's. */
void gaps_fill_transposed(const field_shape *grid, const bool *mask, double *field, double *work);
