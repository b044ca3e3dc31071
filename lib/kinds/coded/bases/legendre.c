/* The legendre basis. */
#include "kinds/coded/bases/series.h"
#include <math.h>

static int lowest_degree(int modes)
{
    (void)modes;
    return 0;
}

static int highest_degree(const field_shape *grid, int axis)
{
    return grid->extents[axis] - 1;
}

/* On equally spaced points a polynomial fit stays well conditioned up to about this degree. */
static int stable_degree(int intervals)
{
    return (int)(2 * sqrt(intervals));
}

static opl_status legendre_step(const axis_request *request, axis_step *step)
{
    return series_step(&(series_family){FAST_LEGENDRE, REF_LEGENDRE, false, 0}, request, step);
}

const basis_kind legendre_basis = {"legendre",     false,         lowest_degree,
                                   highest_degree, stable_degree, legendre_step};
