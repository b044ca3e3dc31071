/* How far rounding can move a transform on a grid, for `check`. */
#pragma once

#include "kinds/fourier/problem.h"
#include "ref/allowance.h"
#include <math.h>

static inline double transform_rounding(const fast_grid *grid)
{
    return ref_transform_rounding(log2((double)fourier_grid_points(grid)), grid->single);
}
