/* Which axes go by FFTW, and which by direct sums. */
#include "simd/tuning.h"
#include "spectrum/plan.h"

/* The most passes over the rows (direct.h) for which direct sums beat FFTW. */
enum { LINE_PASSES = 4, LEAD_PASSES = 3, SLAB_PASSES = 2, AWKWARD_PASSES = 20 };

/* FFTW has code for the primes up to 13, and is several times slower with a larger factor. */
static bool is_awkward(int extent)
{
    for (int factor = 2; factor <= 13; factor++)
        while (extent % factor == 0)
            extent /= factor;
    return extent > 1;
}

static const real_kernels *reals_for(const fast_grid *grid)
{
    return grid->single ? kernels_chosen()->floats : kernels_chosen()->doubles;
}

/* The table of sines and cosines grows with the rows, and must not dwarf a grid that has few columns. */
static bool waves_fit(const fast_grid *grid, size_t rows, size_t passes)
{
    enum { SMALL_TABLE = 1 << 18 };
    size_t points = 1, reals = rows * passes * reals_for(grid)->pass_modes;
    for (int a = 0; a < grid->axes; a++)
        points *= (size_t)grid->extents[a];
    return reals <= SMALL_TABLE || reals <= points;
}

/* `rows` is the length of each sum: the axis's extent, or less if direct_1d.c has folded the axis into a matrix. */
static bool sums_pay(const fast_grid *grid, int axis, size_t rows, int modes, size_t most_passes)
{
    if (fast_forced.path != FAST_PATH_BEST)
        return fast_forced.path == FAST_PATH_DIRECT;
    int extent = grid->extents[axis];
    size_t passes = direct_passes(reals_for(grid), (size_t)modes);
    return modes < (extent - 1) / 2 && passes <= (is_awkward(extent) ? AWKWARD_PASSES : most_passes) &&
           waves_fit(grid, rows, passes);
}

/* On a short axis, the steps around the sums cost more than the sums save. */
static bool line_suits_sums(const fast_grid *grid, int modes)
{
    enum { SHORTEST = 256 };
    size_t extent = (size_t)grid->extents[0], passes = direct_passes(reals_for(grid), (size_t)modes);
    bool is_long = extent / passes / passes >= SHORTEST || fast_forced.path == FAST_PATH_DIRECT;
    size_t columns = direct_1d_columns(reals_for(grid), extent);
    return is_long && columns > 1 && sums_pay(grid, 0, extent / columns, modes, LINE_PASSES);
}

static bool lead_suits_sums(const fast_grid *grid, int modes)
{
    if (grid->axes == 1)
        return line_suits_sums(grid, modes);
    size_t columns = 1;
    for (int a = 1; a < grid->axes; a++)
        columns *= (size_t)grid->extents[a];
    return columns >= reals_for(grid)->lanes &&
           sums_pay(grid, 0, (size_t)grid->extents[0], modes, LEAD_PASSES);
}

static bool slabs_suit_sums(const fast_grid *grid, int modes)
{
    return modes <= (grid->extents[1] - 1) / 2 &&
           sums_pay(grid, 1, (size_t)grid->extents[1], modes, SLAB_PASSES);
}

spectrum_plan spectrum_plan_choose(const fast_grid *input, const fast_grid *output, const int *modes)
{
    bool sums = lead_suits_sums(input, modes[0]) && lead_suits_sums(output, modes[0]);
    spectrum_plan plan = {.kernels = sums ? kernels_chosen() : kernels_beside_fftw()};
    if (input->axes == 1)
        plan.method = sums ? &lead_direct_1d : &lead_fft_1d;
    else
        plan.method = sums ? &lead_direct_first_axis : &lead_fft_last_axis;
    plan.direct_second_axis =
        sums && input->axes == 2 && slabs_suit_sums(input, modes[1]) && slabs_suit_sums(output, modes[1]);
    return plan;
}

int fast_summed_axes(const fast_grid *grid, const int *modes)
{
    return lead_suits_sums(grid, modes[0]) + spectrum_plan_choose(grid, grid, modes).direct_second_axis;
}
