/* Checking a model's multiplier: the reference refits a sample of modes. A fast refit of all modes first finds
 * the one that strays most, so that a single altered entry is among them. */
#include "estimator/mode_block.h"
#include "kinds/fourier/refit.h"
#include "ref/refit_allowance.h"
#include "reference/reference.h"
#include "reference/sums.h"
#include "reference/window.h"
#include "support/random.h"
#include <stdlib.h>

enum { FEWEST_MODES = 4, MOST_MODES = 64 };
enum { TERMS_PER_WAVE = 20 };              /* that take as long as one value in a table of a wave */
static const double REFERENCE_TERMS = 5e8; /* that the reference sums in a second or two */

static bool has_tiny_outputs(const refit *r)
{
    const fast_moments *m = &r->moments;
    size_t p = (size_t)m->p, q = (size_t)m->q;
    for (size_t i = 0; i < m->modes * q * p; i++)
        if (ref_underflows(m->energy[p + i / p % q], (double)m->samples) && r->solution.multiplier[i] != 0)
            return true;
    return false;
}

static opl_status compare_all_modes(comparison *c, sample_pairs *pairs, const opl_options *options,
                                    refit *all, size_t *worst_mode, opl_check_result *result)
{
    opl_options fast = *options;
    fast.backend = OPL_BACKEND_FAST;
    TRY(moments_of_pairs(pairs, &c->problem, c->request.bias, &fast, &all->moments));
    TRY(refit_solve(all, c, fourier_fast_backend.solve));
    if (c->smoothed)
        TRY(fourier_fast_backend.smooth(&all->moments, &c->request, &c->windows, options->threads,
                                        &all->solution, &all->windows));
    double worst = 0;
    for (size_t h = 0; h < all->moments.modes; h++) {
        double discrepancy = refit_compare(c, all, h, h);
        if (discrepancy > worst) {
            worst = discrepancy;
            *worst_mode = h;
        }
    }
    size_t modes = 2 * all->moments.modes - 1;
    verdict_on_modes(result, worst, "%s modes, with a refit by the fast code",
                     verdict_share(modes - c->skipped, modes).text);
    if (has_tiny_outputs(all))
        verdict_not_checked(result, "the fit of output channels that are too small to square");
    if (c->skipped)
        verdict_not_checked(result, "the fit of %zu modes whose power%s is within rounding of the threshold",
                            c->skipped, c->smoothed ? ", or a neighbour's," : "");
    return OPL_OK;
}

static size_t add_mode(size_t *chosen, size_t count, size_t h)
{
    for (size_t i = 0; i < count; i++)
        if (chosen[i] == h)
            return count;
    chosen[count] = h;
    return count + 1;
}

static size_t affordable_modes(const sample_pairs *pairs)
{
    size_t values = shape_values(&pairs->input.shape) + shape_values(&pairs->output.shape);
    double tables = ceil((double)pairs->count / (double)pairs->input.samples_per_read);
    return (size_t)(REFERENCE_TERMS / ((double)values * ((double)pairs->count + TERMS_PER_WAVE * tables)));
}

/* The mean mode, the worst, and random ones: half of them low, where the energy usually is. */
static size_t choose_modes(const comparison *c, const sample_pairs *pairs, uint64_t seed, size_t worst,
                           size_t *chosen)
{
    const fourier_problem *problem = &c->problem;
    int axes = problem->input.axes;
    size_t half = fourier_half_count(axes, problem->modes), affordable = affordable_modes(pairs);
    if (c->smoothed && affordable < half)
        affordable /= window_capacity(&c->windows);
    size_t wanted = size_min(half, size_max(FEWEST_MODES, size_min(MOST_MODES, affordable)));
    size_t count = add_mode(chosen, add_mode(chosen, 0, 0), worst);
    random_stream random = random_start(seed, "check modes", 0);
    for (bool low = true; count < wanted; low = !low) {
        ptrdiff_t h = 0;
        for (int a = 0; a < axes; a++) {
            int reach = low && problem->modes[a] > 4 ? 4 : problem->modes[a];
            h = h * (2 * problem->modes[a] + 1) + (ptrdiff_t)random_below(&random, 2 * (size_t)reach + 1) -
                reach;
        }
        count = add_mode(chosen, count, (size_t)labs(h));
    }
    return count;
}

/* The reference's statistics of the listed entries, of which the first is the mean mode. */
static opl_status sum_by_reference(const comparison *c, sample_pairs *pairs, const opl_options *options,
                                   const size_t *entries, size_t count, fast_moments *moments)
{
    opl_options reference = *options;
    reference.backend = OPL_BACKEND_REF;
    AUTO_FREE ref_frequency *frequencies = NULL;
    ALLOCATE(frequencies, count);
    for (size_t i = 0; i < count; i++)
        fourier_mode_at(c->problem.input.axes, c->problem.modes, entries[i], frequencies[i].along);
    fast_moments form = moments_form(&c->problem, c->request.bias);
    form.modes = count;
    TRY(moments_allocate(form, moments));
    void *sums = NULL;
    TRY(ref_sums_create_at(&c->problem.input, &c->problem.output, frequencies, (int)count, &sums));
    opl_status status = moments_gather(pairs, &reference, sums, moments);
    ref_sums_operations.free(sums);
    return status;
}

static opl_status compare_some_modes(comparison *c, sample_pairs *pairs, const opl_options *options,
                                     const size_t *chosen, size_t count, opl_check_result *result)
{
    RELEASED_BY(refit_release) refit some = {0};
    TRY(sum_by_reference(c, pairs, options, chosen, count, &some.moments));
    TRY(refit_solve(&some, c, ref_solve_operation));
    double discrepancy = 0;
    for (size_t i = 0; i < count; i++)
        discrepancy = fmax(discrepancy, refit_compare(c, &some, i, chosen[i]));
    verdict_on_modes(result, discrepancy, "%zu modes and their conjugates, with a refit by the reference",
                     count);
    return OPL_OK;
}

/* Lists the chosen entries, and then the others of their windows, once each. */
static opl_status list_windows(const comparison *c, const size_t *chosen, size_t count, size_t *entries,
                               size_t *listed)
{
    AUTO_FREE window_mode *window = NULL;
    AUTO_FREE bool *seen = NULL;
    ALLOCATE(window, window_capacity(&c->windows));
    ALLOCATE(seen, fourier_half_count(c->problem.input.axes, c->problem.modes));
    for (*listed = 0; *listed < count; ++*listed)
        seen[entries[*listed] = chosen[*listed]] = true;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0, size = window_list(&c->windows, chosen[i], window); k < size; k++)
            if (!seen[window[k].entry])
                seen[entries[(*listed)++] = window[k].entry] = true;
    return OPL_OK;
}

/* The reference pools and solves whole windows. It sums as many of their modes as it has time for, and the fast
 * code's statistics, which this takes over, stand for the rest. */
static opl_status compare_some_windows(comparison *c, sample_pairs *pairs, const opl_options *options,
                                       const size_t *chosen, size_t count, fast_moments *all,
                                       opl_check_result *result)
{
    RELEASED_BY(refit_release) refit some = {.moments = *all};
    *all = (fast_moments){0};
    RELEASED_BY(moments_release) fast_moments summed = {0};
    AUTO_FREE size_t *entries = NULL;
    size_t listed;
    ALLOCATE(entries, some.moments.modes);
    TRY(list_windows(c, chosen, count, entries, &listed));
    size_t in_time = size_min(listed, size_max(count, affordable_modes(pairs)));
    TRY(sum_by_reference(c, pairs, options, entries, in_time, &summed));
    block_place(&summed, entries, &some.moments);
    TRY(refit_solve(&some, c, ref_solve_operation));
    TRY(ref_smooth_at(&some.moments, &c->request, &c->windows, chosen, count, &some.solution, &some.windows));
    double discrepancy = 0;
    for (size_t i = 0; i < count; i++)
        discrepancy = fmax(discrepancy, refit_compare(c, &some, chosen[i], chosen[i]));
    verdict_on_modes(
        result, discrepancy,
        "%zu smoothed modes and their conjugates, with a refit by the reference, which summed %s "
        "modes of their windows",
        count, verdict_share(in_time, listed).text);
    return OPL_OK;
}

opl_status fourier_check_modes(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                               opl_check_result *result)
{
    RELEASED_BY(comparison_release) comparison c = {0};
    RELEASED_BY(refit_release) refit all = {0};
    size_t worst = 0, chosen[MOST_MODES];
    TRY(comparison_begin(&c, model, pairs, options));
    TRY(compare_all_modes(&c, pairs, options, &all, &worst, result));
    size_t count = result->modes_checked = choose_modes(&c, pairs, options->seed, worst, chosen);
    return c.smoothed ? compare_some_windows(&c, pairs, options, chosen, count, &all.moments, result)
                      : compare_some_modes(&c, pairs, options, chosen, count, result);
}
