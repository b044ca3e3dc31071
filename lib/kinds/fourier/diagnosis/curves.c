/* The expected error as the modes, the samples or the training grid change, and beyond the data. */
#include "kinds/fourier/diagnosis/study.h"
#include "kinds/fourier/mode_walk.h"
#include <math.h>

/* Errors that shrink more slowly than this from grid to grid say little about where they end. */
static const double SLOWEST_RATIO = 0.8;

static opl_status add_point(json_t *curve, double at, double mse, double limit)
{
    TRY(report_append(curve, "at", at));
    TRY(report_append(curve, "mse", fmax(mse, 0)));
    return report_append(curve, "limit", fmax(limit, 0));
}

/* Each shell gets the errors of the modes up to it, and the power of those after it. */
static void accumulate_shells(const study *s, int widest, mode_errors *shells)
{
    mode_walk walk = mode_walk_from(s->axes, s->train->problem.modes, 0);
    for (size_t h = 0; h < s->train->folds[0].modes; h++, mode_walk_advance(&walk)) {
        int k = mode_walk_shell(&walk);
        shells[k].limit += s->trained->found.modes[h].limit;
        shells[k].expected += s->trained->found.modes[h].expected;
        if (k > 0)
            shells[k - 1].power += s->trained->found.modes[h].power;
    }
    shells[widest].power = study_left_out(s, s->train->problem.modes);
    for (int k = 1; k <= widest; k++) {
        shells[k].limit += shells[k - 1].limit;
        shells[k].expected += shells[k - 1].expected;
        shells[widest - k].power += shells[widest - k + 1].power;
    }
}

static opl_status curve_over_modes(const study *s, json_t *curve)
{
    int widest = modes_widest(s->axes, s->train->problem.modes);
    AUTO_FREE mode_errors *shells = NULL;
    ALLOCATE(shells, (size_t)widest + 1);
    accumulate_shells(s, widest, shells);
    for (int k = 0; k <= widest; k++) {
        k = last_shell_of_run(k, widest);
        TRY(add_point(curve, k, shells[k].power + shells[k].expected, shells[k].power + shells[k].limit));
    }
    return OPL_OK;
}

static opl_status curve_over_samples(const study *s, json_t *curve, json_t *beyond)
{
    double samples = (double)s->plan.samples, limit = s->errors.coarse;
    for (int partition = PARTITIONS - 1; partition >= 0; partition--)
        if (validation_has_parts(&s->plan, s->unknowns, partition))
            TRY(add_point(curve, samples / (2 << partition),
                          limit + fmax(s->trained->found.sums.parts[partition], 0), limit));
    double without_a_fold = samples * (s->plan.count - 1) / s->plan.count;
    if (validation_is_determined(&s->plan, s->unknowns))
        TRY(add_point(curve, without_a_fold, limit + study_statistical(s, without_a_fold), limit));
    TRY(add_point(curve, samples, s->errors.expected, limit));
    for (int factor = 1; factor <= 16; factor *= 2)
        TRY(add_point(beyond, factor * samples, limit + study_statistical(s, factor * samples), limit));
    return OPL_OK;
}

/* If each refinement gains a fixed share of what the one before it did, this is what all further ones gain. */
static double finer_grid_gain(const study *s, const double *limits)
{
    if (s->coarser_count < 2)
        return NAN;
    double last = limits[1] - limits[0];
    if (last <= 1e-3 * s->errors.expected)
        return 0;
    for (int l = 1; l < s->coarser_count; l++)
        if (!(limits[l] - limits[l - 1] < SLOWEST_RATIO * (limits[l + 1] - limits[l])))
            return NAN;
    double ratio = last / (limits[2] - limits[1]);
    return last * ratio / (1 - ratio);
}

static opl_status curve_over_grids(const study *s, json_t *curve, json_t *beyond)
{
    double limits[COARSER_GRIDS + 1] = {s->errors.truncated}, expected[COARSER_GRIDS + 1];
    expected[0] = limits[0] + fmax(0, fold_estimate_of(&s->plan, s->own.found.sums.statistical).value);
    for (int l = s->coarser_count; l >= 0; l--) {
        const fold_level *level = &s->levels[l];
        int modes[OPL_MAX_AXES] = {0};
        for (int a = 0; a < s->axes; a++)
            modes[a] = (int)size_min((size_t)level->problem.modes[a], (size_t)s->kept[a]);
        if (l > 0)
            TRY(study_errors(s, level, modes, &limits[l], &expected[l]));
        TRY(add_point(curve, (double)shape_points(&level->shapes[SIDE_INPUT]), expected[l], limits[l]));
    }
    return json_put(beyond, "finer_grid_gain", json_finite(finer_grid_gain(s, limits)));
}

opl_status report_curves(const study *s, json_t *report)
{
    json_t *curves = report_section(report, "curves"), *beyond = report_section(report, "extrapolated");
    TRY(curve_over_modes(s, report_section(curves, "modes")));
    TRY(curve_over_samples(s, report_section(curves, "samples"), report_section(beyond, "samples")));
    return curve_over_grids(s, report_section(curves, "grid"), beyond);
}
