#include "kinds/fourier/statistics.h"
#include "estimator/mode_block.h"
#include "estimator/settings.h"
#include "kinds/fourier/mode_walk.h"
#include <math.h>

fast_moments moments_form(const fourier_problem *problem, bool centered)
{
    return (fast_moments){.modes = fourier_half_count(problem->input.axes, problem->modes),
                          .p = problem->input.channels,
                          .q = problem->output.channels,
                          .centered = centered};
}

opl_status moments_create(const fourier_problem *problem, bool centered, fast_moments *moments)
{
    return moments_allocate(moments_form(problem, centered), moments);
}

static bool ends_are_finite(const sample_pairs *pairs, const sample_batch *batch)
{
    return fields_ends_are_finite(&batch->inputs, &pairs->input.shape) &&
           fields_ends_are_finite(&batch->outputs, &pairs->output.shape);
}

opl_status moments_add_batch(const sample_pairs *pairs, const opl_options *options, void *sums,
                             const sample_batch *batch)
{
    if (!ends_are_finite(pairs, batch))
        return pairs_blame_values(pairs, batch);
    opl_status status = fourier_backend_for(options)->sums->add(sums, &batch->inputs, &batch->outputs);
    return status == OPL_ERROR_DATA ? pairs_blame_values(pairs, batch) : status;
}

opl_status moments_add_nested(const sample_pairs *pairs, fast_nested *nested, const sample_batch *batch)
{
    bool finite =
        ends_are_finite(pairs, batch) && fast_nested_add(nested, &batch->inputs, &batch->outputs) == FAST_OK;
    return finite ? OPL_OK : pairs_blame_values(pairs, batch);
}

typedef struct {
    const sample_pairs *pairs;
    const opl_options *options;
    void *sums;
} gathering;

static opl_status gather_batch(void *context, const sample_batch *batch)
{
    const gathering *g = context;
    return moments_add_batch(g->pairs, g->options, g->sums, batch);
}

opl_status moments_gather(sample_pairs *pairs, const opl_options *options, void *sums, fast_moments *moments)
{
    gathering context = {pairs, options, sums};
    TRY(pairs_for_each(pairs, SIZE_MAX, options, "reading samples", gather_batch, &context));
    fourier_backend_for(options)->sums->take(sums, moments);
    for (int c = 0; c < moments->p + moments->q; c++)
        if (!isfinite(moments->energy[c]))
            return pairs_blame_values(pairs, &(sample_batch){0});
    return OPL_OK;
}

opl_status moments_of_pairs(sample_pairs *pairs, const fourier_problem *problem, bool centered,
                            const opl_options *options, fast_moments *moments)
{
    const sums_operations *operations = fourier_backend_for(options)->sums;
    void *sums = NULL;
    TRY(moments_create(problem, centered, moments));
    TRY(operations->create(&problem->input, &problem->output, problem->modes, centered, options, &sums));
    opl_status status = moments_gather(pairs, options, sums, moments);
    operations->free(sums);
    return status == OPL_OK ? moments_join_team(options, moments) : status;
}

opl_status moments_select_box(const fast_moments *from, const int *modes, const fourier_problem *problem,
                              fast_moments *moments)
{
    AUTO_FREE size_t *entries = NULL;
    ALLOCATE(entries, moments->modes);
    mode_walk walk = mode_walk_from(problem->input.axes, problem->modes, 0);
    for (size_t h = 0; h < moments->modes; h++, mode_walk_advance(&walk))
        entries[h] = mode_walk_entry(&walk, modes);
    block_select(from, entries, moments->modes, moments);
    return OPL_OK;
}

solve_request solve_request_of(const fourier_problem *problem, const opl_options *options)
{
    return solve_request_for(options, problem->roundoff, fourier_grid_points(&problem->input));
}

enum { MODES_AT_ONCE = 256 };

/* block_errors for a run of modes: with the solution, and with no prediction at all. */
static void run_errors(const fast_moments *moments, const fast_solution *solution, size_t first, size_t count,
                       double *residuals, double *powers)
{
    size_t p = (size_t)moments->p, q = (size_t)moments->q;
    fast_moments run = *moments;
    run.modes = count;
    run.mean = run.centered ? run.mean + first * (p + q) : NULL;
    run.gram += first * p * p;
    run.cross += first * q * p;
    run.power += first * q;
    fast_solution part = {.multiplier = solution->multiplier + first * q * p,
                          .bias = solution->bias ? solution->bias + first * q : NULL};
    block_errors(&run, &part, NULL, residuals);
    block_errors(&run, NULL, NULL, powers);
}

double moments_mse(const fourier_problem *problem, const fast_moments *moments, const fast_solution *solution)
{
    /* From the variance rather than the energy, so that a large offset cannot cancel the digits. */
    double kept = 0, truncated = 0;
    for (int o = 0; o < moments->q; o++)
        truncated += moments->variance[moments->p + o];
    mode_walk walk = mode_walk_from(problem->output.axes, problem->modes, 0);
    for (size_t first = 0; first < moments->modes; first += MODES_AT_ONCE) {
        size_t count = size_min(MODES_AT_ONCE, moments->modes - first);
        double residuals[MODES_AT_ONCE], powers[MODES_AT_ONCE];
        run_errors(moments, solution, first, count, residuals, powers);
        for (size_t i = 0; i < count; i++, mode_walk_advance(&walk)) {
            double weight = first + i > 0 ? mode_walk_weight(&walk, &problem->output) : 1;
            kept += weight * residuals[i];
            truncated -= first + i > 0 ? weight * powers[i] : 0;
        }
    }
    return (fmax(kept, 0) + fmax(truncated, 0)) / ((double)moments->samples * moments->q);
}

double moments_mse_rounding(const fourier_problem *problem, const fast_moments *moments,
                            const fast_solution *solution)
{
    /* The mse is a difference of sums, each of which is rounded in proportion to its size. */
    size_t p = (size_t)moments->p, q = (size_t)moments->q;
    double sizes = 0, variance = 0, energy = 0;
    for (size_t o = 0; o < q; o++) {
        sizes += moments->power[o];
        variance += moments->variance[p + o];
        energy += moments->energy[p + o];
    }
    /* Input channels that nearly cancel each add more than the output has. */
    for (size_t h = 0; p > 1 && h < moments->modes; h++)
        for (size_t e = 0; e < q * p; e++) {
            double complex entry = solution->multiplier[h * q * p + e];
            sizes += creal(times_conjugate(entry, entry)) * creal(moments->gram[h * p * p + e % p * (p + 1)]);
        }
    double rounding = 0x1p-48 * sizes + variance_rounding(&problem->output) * variance + 0x1p-100 * energy;
    return rounding / ((double)moments->samples * (double)q);
}
