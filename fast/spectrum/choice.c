/* Which axes go by FFTW, and which by direct sums: the route whose estimated cost (costs.h) is least. */
#include "simd/tuning.h"
#include "spectrum/costs.h"
#include "spectrum/plan.h"
#include "support/sizes.h"
#include <math.h>

/* The estimates are about a tenth off. Sums grow dearer with the modes and FFTs hardly do, so leaving the sums too late
 * would make fewer modes cost more. Leaving them early does not. */
static const double SUMS_MARGIN = 1.1;

/* The calls that take one row through FFTW, whatever its length. */
static const double ROW_CYCLES = 20;

static size_t points_of(const fast_grid *grid)
{
    size_t points = 1;
    for (int a = 0; a < grid->axes; a++)
        points = size_product(points, (size_t)grid->extents[a]);
    return points;
}

static double row_fft_cycles(const fast_grid *grid, int axis)
{
    size_t length = (size_t)grid->extents[axis];
    return fmin(fftw_cycles(length, grid->single), chirp_cycles(length, grid->single));
}

static double axis_sums_cycles(const fast_grid *grid, size_t rows, size_t columns, int modes)
{
    return SUMS_MARGIN *
           sums_cycles(kernels_chosen(), grid->single, rows, columns, (size_t)modes, points_of(grid));
}

static double line_chirp_cycles(const fast_grid *grid)
{
    return chirp_cycles(points_of(grid), grid->single) + copy_cycles(2, grid->single);
}

static bool line_takes_chirp(const fast_grid *grid)
{
    return line_chirp_cycles(grid) < line_fft_cycles(points_of(grid), grid->single, false);
}

static double line_cycles(const fast_grid *grid, const int *modes, bool inverse, fast_path path)
{
    size_t points = points_of(grid), kept = size_min((size_t)modes[0], points / 2);
    if (path == FAST_PATH_FFT)
        return (double)points * (line_takes_chirp(grid) ? line_chirp_cycles(grid)
                                                        : line_fft_cycles(points, grid->single, inverse));
    size_t columns = line_columns(kernels_chosen(), grid->single, points, kept);
    return SUMS_MARGIN * line_sums_cycles(kernels_chosen(), grid->single, points, columns, kept);
}

/* The complex numbers that are left once this axis is cut to its modes k >= 0. */
static size_t slab_numbers(const fast_grid *grid, const int *modes, int lead)
{
    return points_of(grid) / (size_t)grid->extents[lead] *
           (size_min((size_t)modes[lead], (size_t)grid->extents[lead] / 2) + 1);
}

static double slab_fft_cycles(const fast_grid *grid, const int *modes, int lead)
{
    double each = copy_cycles(2, grid->single), share = 0.9;
    for (int a = 0; a < grid->axes; a++) {
        if (a == lead)
            continue;
        each += share * (grid->axes == 2 ? row_fft_cycles(grid, a)
                                         : fftw_cycles((size_t)grid->extents[a], grid->single));
        /* The second of two passes skips the modes that the first does not keep. */
        if (grid->axes == 3)
            share *= fmin((2.0 * modes[a] + 6) / grid->extents[a], 1);
    }
    return each * (double)slab_numbers(grid, modes, lead);
}

static double slab_sums_cycles(const fast_grid *grid, const int *modes)
{
    size_t numbers = slab_numbers(grid, modes, 0);
    double cycles = 0;
    for (int a = 1; a < grid->axes; a++) {
        size_t rows = (size_t)grid->extents[a];
        cycles += axis_sums_cycles(grid, rows, 2 * (numbers / rows), modes[a]) +
                  copy_cycles(1.2 * (double)numbers, grid->single);
        numbers = size_product(numbers / rows, 2 * (size_t)modes[a] + 1);
    }
    return cycles;
}

static double route_cycles(const fast_grid *grid, const int *modes, bool inverse, fast_path path)
{
    if (grid->axes == 1)
        return line_cycles(grid, modes, inverse, path);
    size_t points = points_of(grid), rows = (size_t)grid->extents[0];
    if (path == FAST_PATH_FFT)
        return (double)points / 2 * row_fft_cycles(grid, grid->axes - 1) +
               copy_cycles((double)points, grid->single) +
               ROW_CYCLES * (double)points / grid->extents[grid->axes - 1] +
               slab_fft_cycles(grid, modes, grid->axes - 1);
    return axis_sums_cycles(grid, rows, points / rows, (int)size_min((size_t)modes[0], rows / 2)) +
           copy_cycles((double)slab_numbers(grid, modes, 0), grid->single) +
           (path == FAST_PATH_MIXED ? slab_fft_cycles(grid, modes, 0) : slab_sums_cycles(grid, modes));
}

static fast_path cheapest_path(const fast_grid *input, const fast_grid *output, bool inverse_output,
                               const int *modes)
{
    if (fast_forced.path != FAST_PATH_BEST)
        return fast_forced.path;
    /* A line has no other axes, so MIXED is all that direct sums can do for it. */
    fast_path best = FAST_PATH_FFT, last = input->axes == 1 ? FAST_PATH_MIXED : FAST_PATH_DIRECT;
    double least = INFINITY;
    for (fast_path path = FAST_PATH_FFT; path <= last; path++) {
        double cycles =
            route_cycles(input, modes, false, path) + route_cycles(output, modes, inverse_output, path);
        if (cycles < least) {
            least = cycles;
            best = path;
        }
    }
    return best;
}

spectrum_plan spectrum_plan_choose(const fast_grid *input, const fast_grid *output, bool inverse_output,
                                   const int *modes)
{
    fast_path path = cheapest_path(input, output, inverse_output, modes);
    bool sums = path != FAST_PATH_FFT;
    spectrum_plan plan = {.kernels = sums ? kernels_chosen() : kernels_beside_fftw(),
                          .sums_other_axes = path == FAST_PATH_DIRECT && input->axes > 1};
    if (input->axes == 1)
        plan.method = sums ? &lead_direct_1d : &lead_fft_1d;
    else
        plan.method = sums ? &lead_direct_first_axis : &lead_fft_last_axis;
    return plan;
}

int fast_summed_axes(const fast_grid *grid, const int *modes)
{
    fast_path path = cheapest_path(grid, grid, false, modes);
    return path == FAST_PATH_DIRECT ? grid->axes : path == FAST_PATH_MIXED;
}

void spectrum_plan_suit_grid(spectrum_plan *plan)
{
    if (plan->method == &lead_fft_1d && line_takes_chirp(&plan->grid))
        plan->method = &lead_chirp_1d;
}
