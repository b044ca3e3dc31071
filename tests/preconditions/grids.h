/* spec/points.h in C. */
#pragma once

#include "ref/fourier_types.h"
#include "tests/preconditions/requires.h"

static inline double points(ref_grid grid)
{
    double count = 1;
    for (int a = 0; a < grid.axes; a++)
        count *= grid.extent[a];
    return count;
}

static inline bool valid_grid(ref_grid grid)
{
    if (grid.axes < 1 || grid.axes > REF_MAX_AXES)
        return false;
    for (int a = 0; a < grid.axes; a++)
        if (!(grid.extent[a] >= 1 && 0 <= grid.offset[a] && grid.offset[a] < 1))
            return false;
    return points(grid) <= INT_MAX;
}
