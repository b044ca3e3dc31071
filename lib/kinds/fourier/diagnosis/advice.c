/* What to do about the largest error: the change with the largest clear gain in cross-validation, if there is one. */
#include "model/advice.h"
#include "kinds/fourier/diagnosis/study.h"
#include "kinds/fourier/mode_walk.h"
#include "kinds/fourier/reach_choice.h"
#include "kinds/fourier/smoothing.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

/* The smoothing_work for which a trial takes about a quarter of a second. */
static const double MOST_SMOOTHING_WORK = 2e6;

typedef struct {
    option_change change;
    double gain;            /* 0 while there is no change to advise */
    bool smoothing_untried; /* though it might have helped */
} remedy;

static cut_text cut_to(const study *s, double mse)
{
    return report_cut(s->errors.expected, mse);
}

static bool is_worthwhile(const study *s, double mse)
{
    return gain_is_clear(s->errors.expected, s->errors.expected - mse, 0);
}

static void consider(const study *s, const option_change *change, error_estimate gain, remedy *best)
{
    if (gain.value > best->gain && gain_is_clear(s->errors.expected, gain.value, gain.standard_error)) {
        best->change = *change;
        best->gain = gain.value;
    }
}

static double doubt_of(const json_t *report, const char *term)
{
    return json_number_at(json_object_get(report, "standard_errors"), term);
}

static opl_status best_modes(const study *s, mode_choice *best)
{
    TRY(choose_modes(&s->trained->request, &s->trained->found, best));
    if (s->trained != &s->own) {
        /* The own grid's modes measure what lies beyond the training grid's, which rounding may hide from it. */
        double remainder[MOST_FOLDS];
        validation_remainder(&s->trained->request, &s->trained->found.sums, remainder);
        best->mse +=
            study_left_out(s, s->trained->request.modes) - fold_estimate_of(&s->plan, remainder).value;
    }
    return OPL_OK;
}

/* These need no trial: the gain is part of the terms that the modes and the grid govern, and as uncertain as they are. */
static opl_status consider_modes_and_grid(const study *s, const json_t *report, remedy *best)
{
    double doubt = hypot(hypot(doubt_of(report, "truncation"), doubt_of(report, "discretization")),
                         doubt_of(report, "statistical"));
    mode_choice choice = {0};
    option_change modes = {0}, grid = {0};
    TRY(best_modes(s, &choice));
    change_add_modes(&modes, "--modes", choice.modes, s->axes);
    consider(s, &modes, (error_estimate){s->errors.expected - choice.mse, doubt}, best);
    if (s->trained == &s->own)
        return OPL_OK;
    TRY(choose_modes(&s->own.request, &s->own.found, &choice));
    change_add_modes(&grid, "--modes", choice.modes, s->axes);
    if (shape_same_grid(&s->levels->shapes[SIDE_INPUT], &s->levels->shapes[SIDE_OUTPUT]))
        change_add(&grid, " --train-grid %s", shape_grid_text(s->levels->shapes).text);
    else
        snprintf(grid.drop, sizeof grid.drop, " --train-grid");
    /* The coarser grid was asked for, so it stays if it allows half the gain. */
    if (s->errors.expected - choice.mse > 2 * best->gain)
        consider(s, &grid, (error_estimate){s->errors.expected - choice.mse, doubt}, best);
    return OPL_OK;
}

/* The gain is taken fold by fold, so that what the two fits have in common does not blur it. */
static error_estimate gain_between(const study *s, const validation_sums *before,
                                   const validation_sums *after)
{
    double gains[MOST_FOLDS];
    for (int f = 0; f < s->plan.count; f++)
        gains[f] = before->limit[1][f] - after->limit[1][f] + before->statistical[f] - after->statistical[f];
    return fold_estimate_of(&s->plan, gains);
}

/* These act most on the lowest modes, so only those are fitted again. */
static opl_status consider_bias_and_constraints(const study *s, remedy *best)
{
    opl_options trials[2] = {s->options, s->options};
    option_change changes[2] = {0};
    trials[0].bias = 1;
    change_add(&changes[0], "%s", s->options.bias ? "" : " --bias");
    trials[1].ridge = trials[1].bound = 0;
    change_add(&changes[1], "%s%s", s->options.ridge > 0 ? " --ridge 0" : "",
               s->options.bound > 0 && isfinite(s->options.bound) ? " --bound inf" : "");
    if (!*changes[0].flags && !*changes[1].flags)
        return OPL_OK;
    const fold_level *level = s->low.folds->samples ? &s->low : s->levels;
    int low[OPL_MAX_AXES] = {0};
    validation before, after;
    modes_clip(s->axes, s->kept, modes_widest(s->axes, s->low.problem.modes), low);
    TRY(study_validate(s, level, low, &s->options, &before));
    for (int i = 0; i < 2; i++) {
        if (!*changes[i].flags)
            continue;
        TRY(study_validate(s, level, low, &trials[i], &after));
        consider(s, &changes[i], gain_between(s, &before.sums, &after.sums), best);
    }
    return OPL_OK;
}

/* Smoothing can save at most the statistical error, so it is tried only where that is worth saving. The sums alone pick
 * the reach, with one solve for each, and only that one is cross-validated. */
static opl_status consider_smoothing(const study *s, remedy *best)
{
    bool determined = validation_is_determined(&s->plan, s->unknowns);
    if (s->asked_to_smooth || (determined && (!is_worthwhile(s, s->errors.coarse) ||
                                              s->errors.expected - s->errors.coarse <= best->gain)))
        return OPL_OK;
    fourier_problem kept = s->train->problem;
    memcpy(kept.modes, s->kept, sizeof s->kept);
    best->smoothing_untried = smoothing_work(&kept) > MOST_SMOOTHING_WORK;
    if (best->smoothing_untried)
        return OPL_OK;
    opl_options smoothed = s->options;
    RELEASED_BY(moments_release) fast_moments moments = {0};
    TRY(folds_join(s->train, folds_between(0, s->plan.count), &kept, &s->options, &moments));
    TRY((determined ? likeliest_reach : choose_reach_from_sums)(&kept, &moments, &s->options,
                                                                &smoothed.smooth));
    if (!smoothed.smooth)
        return OPL_OK;
    validation after;
    option_change change = {0};
    TRY(study_validate(s, s->train, s->kept, &smoothed, &after));
    change_add(&change, " --smooth %d", smoothed.smooth);
    consider(s, &change, gain_between(s, &s->trained->found.sums, &after.sums), best);
    return OPL_OK;
}

static opl_status advise_remedy(const study *s, const char *lead, const remedy *best, findings *found)
{
    return advise_change(found, lead, &best->change, cut_to(s, s->errors.expected - best->gain));
}

static opl_status advise_on_model(const study *s, const remedy *best, findings *found)
{
    char start[96] = "More samples or modes will not help", lead[112];
    if (is_worthwhile(s, s->errors.ideal))
        snprintf(start, sizeof start, "More samples%s and modes could cut the error by %s at most",
                 s->trained == &s->own ? "" : ", points", cut_to(s, s->errors.ideal).text);
    snprintf(lead, sizeof lead, "%s, but", start);
    if (best->gain > 0)
        return advise_remedy(s, lead, best, found);
    return advise_search(found, "%s: %s.", start,
                         report_has_warning(found->report, "not_periodic")
                             ? "the fields are not periodic, which a Fourier multiplier assumes"
                             : "what remains is noise, or is nonlinear or varies with position");
}

static opl_status advise_on_samples(const study *s, const remedy *best, findings *found)
{
    char start[96] = "There are too few samples to fit each mode and test it: add samples", lead[128];
    if (validation_is_determined(&s->plan, s->unknowns))
        snprintf(start, sizeof start, "Twice the samples would cut the error by %s",
                 cut_to(s, s->errors.coarse + study_statistical(s, 2 * (double)s->plan.samples)).text);
    snprintf(lead, sizeof lead, "%s. With these samples,", start);
    if (best->gain > 0)
        return advise_remedy(s, lead, best, found);
    return best->smoothing_untried ? advise_search(found, "%s. Smoothing would take long to try.", start)
                                   : advise_data(found, "%s.", start);
}

static opl_status advise_on_resolution(const study *s, const remedy *best, findings *found)
{
    if (best->gain > 0)
        return advise_remedy(s, "The model resolves too little:", best, found);
    return advise_data(found,
                       "More modes%s could cut the error by %s, but these samples are too few to show a "
                       "clear gain: add samples.",
                       s->trained == &s->own ? "" : " and points",
                       cut_to(s, s->errors.expected - s->errors.coarse + s->errors.ideal).text);
}

/* Errors come from sums of squares, which resolve them to the rounding of those sums. With a bias or an
 * offset they are taken about the means, which then do not count. */
static bool is_rounding(const study *s)
{
    bool single = s->levels->problem.output.single || s->levels->problem.input.single;
    double centered = validation_spread(&s->own.request) + 1e-14 * s->mean_square;
    for (int f = 0; f < s->plan.count; f++)
        for (int o = 0; o < s->levels->folds[f].q; o++)
            centered += s->levels->folds[f].power[o] / ((double)s->plan.samples * s->levels->folds[f].q);
    double summed = s->options.bias || s->levels->has_offset ? centered : s->mean_square;
    return s->errors.expected <= (single ? 1e-12 * s->variance : 0) + 1e-14 * summed;
}

opl_status report_advice(const study *s, findings *found)
{
    if (is_rounding(s))
        return advise_nothing(found);
    bool is_irreducible = json_text_is(found->report, "dominant", "irreducible");
    remedy best = {0};
    TRY(is_irreducible ? consider_bias_and_constraints(s, &best)
                       : consider_modes_and_grid(s, found->report, &best));
    TRY(consider_smoothing(s, &best));
    if (is_irreducible)
        return advise_on_model(s, &best, found);
    return json_text_is(found->report, "dominant", "statistical") ? advise_on_samples(s, &best, found)
                                                                  : advise_on_resolution(s, &best, found);
}
