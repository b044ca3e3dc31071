#include "spectrum/choice.h"
#include "tuning.h"

/* The most passes for which direct sums beat FFTW. */
enum { LINE_PASSES = 4, LEAD_PASSES = 3, SLAB_PASSES = 2, AWKWARD_PASSES = 20 };

/* FFTW has code for the primes up to 13, and is several times slower with a larger factor. */
static bool is_awkward(int extent)
{
    for (int factor = 2; factor <= 13; factor++)
        while (extent % factor == 0)
            extent /= factor;
    return extent > 1;
}

static bool sums_pay(const real_kernels *reals, int extent, int modes, size_t most_passes)
{
    if (fast_forced.path != FAST_PATH_BEST)
        return fast_forced.path == FAST_PATH_PRUNED;
    return modes < (extent - 1) / 2 &&
           direct_passes(reals, (size_t)modes) <= (is_awkward(extent) ? AWKWARD_PASSES : most_passes);
}

static const real_kernels *reals_for(const fast_grid *grid)
{
    return grid->single ? kernels_chosen()->floats : kernels_chosen()->doubles;
}

/* On a short line, the steps around the sums outweigh them. */
static bool line_suits_sums(const fast_grid *grid, int modes)
{
    enum { SHORTEST = 256 };
    size_t extent = (size_t)grid->extents[0], passes = direct_passes(reals_for(grid), (size_t)modes);
    bool is_long = extent / passes / passes >= SHORTEST || fast_forced.path == FAST_PATH_PRUNED;
    return is_long && wrapped_columns(reals_for(grid), extent) > 1 &&
           sums_pay(reals_for(grid), grid->extents[0], modes, LINE_PASSES);
}

static bool lead_suits_sums(const fast_grid *grid, int modes)
{
    if (grid->axes == 1)
        return line_suits_sums(grid, modes);
    size_t columns = 1;
    for (int a = 1; a < grid->axes; a++)
        columns *= (size_t)grid->extents[a];
    return columns >= reals_for(grid)->lanes &&
           sums_pay(reals_for(grid), grid->extents[0], modes, LEAD_PASSES);
}

static bool slabs_suit_sums(const fast_grid *grid, int modes)
{
    return modes <= (grid->extents[1] - 1) / 2 &&
           sums_pay(reals_for(grid), grid->extents[1], modes, SLAB_PASSES);
}

spectrum_route route_for(const fast_grid *input, const fast_grid *output, const int *modes)
{
    bool sums = lead_suits_sums(input, modes[0]) && lead_suits_sums(output, modes[0]);
    spectrum_route route = {.kernels = sums ? kernels_chosen() : kernels_beside_fftw()};
    if (input->axes == 1)
        route.method = sums ? &lead_wrapped : &lead_line;
    else
        route.method = sums ? &lead_pruned : &lead_paired;
    route.crosswise =
        sums && input->axes == 2 && slabs_suit_sums(input, modes[1]) && slabs_suit_sums(output, modes[1]);
    return route;
}
