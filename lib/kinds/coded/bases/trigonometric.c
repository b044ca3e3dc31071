/* The fourier, sine and cosine bases. */
#include "kinds/coded/bases/series.h"

static int from_minus_k(int modes)
{
    return -modes;
}

static int from_one(int modes)
{
    (void)modes;
    return 1;
}

static int from_zero(int modes)
{
    (void)modes;
    return 0;
}

static int most_fourier(const field_shape *grid, int axis)
{
    return (grid->coordinates[axis] ? grid->extents[axis] - 1 : shape_intervals(grid, axis)) / 2;
}

/* Every sine vanishes at 0 and 1, so points there tell nothing. */
static int most_sine(const field_shape *grid, int axis)
{
    int count = grid->extents[axis];
    return count - (shape_position(grid, axis, 0) == 0) - (shape_position(grid, axis, count - 1) == 1);
}

static int most_cosine(const field_shape *grid, int axis)
{
    return grid->extents[axis] - 1;
}

static int below_nyquist(int intervals)
{
    return (intervals - 1) / 2;
}

static int below_half_range_nyquist(int intervals)
{
    return intervals - 1;
}

static opl_status fourier_step(const axis_request *request, axis_step *step)
{
    return series_step(&(series_family){FAST_FOURIER, REF_FOURIER, true, 2}, request, step);
}

static opl_status sine_step(const axis_request *request, axis_step *step)
{
    return series_step(&(series_family){FAST_SINE, REF_SINE, false, 1}, request, step);
}

static opl_status cosine_step(const axis_request *request, axis_step *step)
{
    return series_step(&(series_family){FAST_COSINE, REF_COSINE, false, 1}, request, step);
}

const basis_kind fourier_basis = {"fourier", true, from_minus_k, most_fourier, below_nyquist, fourier_step};
const basis_kind sine_basis = {"sine", true, from_one, most_sine, below_half_range_nyquist, sine_step};
const basis_kind cosine_basis = {"cosine",   true, from_zero, most_cosine, below_half_range_nyquist,
                                 cosine_step};
