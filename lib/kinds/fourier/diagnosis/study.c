/* The one pass over the samples, and the validations that the reports share. */
#include "kinds/fourier/diagnosis/study.h"
#include "kinds/fourier/diagnosis/seams.h"
#include "kinds/fourier/mode_walk.h"
#include "kinds/fourier/multiplier.h"
#include "support/options.h"
#include <string.h>

enum { FEWEST_COARSE_POINTS = 2, FEW_SAMPLES = 20 };
static const int LOW_SHELLS[OPL_MAX_AXES] = {128, 8, 3, 2};

/* The finest grid below a level's that both sides can be subsampled to. False if there is none. */
static bool coarser_grid(const fold_level *level, opl_per_axis *grid)
{
    const fourier_problem *problem = &level->problem;
    bool coarser = false;
    grid->count = problem->input.axes;
    for (int a = 0; a < grid->count; a++) {
        int input = problem->input.extents[a], output = problem->output.extents[a];
        int shared = common_divisor(input, output), step = input == output ? 2 : 1;
        bool closed = level->shapes[SIDE_INPUT].points[a] == OPL_POINTS_CLOSED;
        if (closed != (level->shapes[SIDE_OUTPUT].points[a] == OPL_POINTS_CLOSED) ||
            (step == 1 && shared == 1))
            return false;
        while (shared % step != 0 && step < 7)
            step++;
        if (shared % step != 0 || shared / step < FEWEST_COARSE_POINTS)
            step = 1;
        grid->values[a] = shared / step + closed;
        coarser |= shared / step < (input > output ? input : output);
    }
    return coarser;
}

static opl_status plan_levels(study *s, sample_pairs *pairs)
{
    opl_options usual_modes = s->options;
    usual_modes.modes.count = 0;
    fold_level train;
    TRY(fold_level_of(pairs, &s->options.train_grid, &s->options, &train));
    s->axes = train.problem.input.axes;
    memcpy(s->kept, train.problem.modes, sizeof s->kept);
    fold_level_widen(&train);
    if (s->options.auto_modes)
        memcpy(s->kept, train.problem.modes, sizeof s->kept);

    TRY(fold_level_of(pairs, &(opl_per_axis){0}, &usual_modes, &s->levels[0]));
    fold_level_widen(&s->levels[0]);
    s->low = s->levels[0];
    modes_clip(s->axes, s->kept, LOW_SHELLS[s->axes - 1], s->low.problem.modes);
    opl_per_axis grid;
    while (s->coarser_count < COARSER_GRIDS && coarser_grid(&s->levels[s->coarser_count], &grid)) {
        fold_level *level = &s->levels[++s->coarser_count];
        TRY(fold_level_of(pairs, &grid, &usual_modes, level));
        for (int a = 0; a < s->axes; a++)
            level->problem.modes[a] = (int)size_min((size_t)level->problem.modes[a], (size_t)s->kept[a]);
    }
    s->level_count = 1 + s->coarser_count;
    s->train = s->levels;
    if (!shape_same_grid(&train.shapes[0], &pairs->input.shape) ||
        !shape_same_grid(&train.shapes[1], &pairs->output.shape)) {
        s->levels[s->level_count] = train;
        s->train = &s->levels[s->level_count++];
    }
    return OPL_OK;
}

static opl_status read_samples(study *s, sample_pairs *pairs, findings *found)
{
    RELEASED_BY(seams_release) seam_survey survey = {0};
    fold_request request = {s->levels, s->level_count, s->coarser_count, &s->low, seams_visit, &survey};
    TRY(seams_begin(&survey, pairs));
    TRY(folds_gather(pairs, &s->plan, &request, &s->options));
    found->hunch = seams_hunch(&survey, found->given);
    return seams_warn(&survey, found->report);
}

static opl_status validate_level(study *s, const fold_level *level, validated *result)
{
    TRY(progress_report(&s->options, "estimating errors", level != s->levels, (size_t)s->level_count));
    result->request = (validation_request){&s->plan,
                                           level,
                                           s->levels,
                                           level->problem.modes,
                                           s->kept,
                                           .by_mode = true,
                                           .detailed = level == s->train};
    return validate_folds(&result->request, &s->options, &result->found);
}

static opl_status estimate(study *s)
{
    TRY(choose_settings(&s->plan, s->train, s->levels, s->kept, &s->options));
    TRY(per_axis_values(&s->options.modes, "modes", s->axes, s->kept));
    s->unknowns = validation_unknowns(&s->train->problem, &s->options);
    validation_scales(&s->plan, s->levels, &s->mean_square, &s->variance);
    TRY(validate_level(s, s->levels, &s->own));
    s->trained = s->train == s->levels ? &s->own : &s->subsampled;
    return s->train == s->levels ? OPL_OK : validate_level(s, s->train, &s->subsampled);
}

double study_left_out(const study *s, const int *modes)
{
    const int *all = s->levels[0].problem.modes;
    double sum = s->remainder;
    mode_walk walk = mode_walk_from(s->axes, all, 0);
    for (size_t h = 0; h < s->levels[0].folds[0].modes; h++, mode_walk_advance(&walk))
        sum += mode_walk_inside(&walk, modes) ? 0 : s->own.found.modes[h].power;
    return sum;
}

opl_status study_validate(const study *s, const fold_level *level, const int *modes,
                          const opl_options *options, validation *found)
{
    const fold_level *test = level == &s->low ? level : s->levels;
    TRY(progress_report(options, "estimating errors", (size_t)(level - test), (size_t)s->level_count));
    return validate_folds(&(validation_request){&s->plan, level, test, modes, .kept = modes}, options, found);
}

opl_status study_errors(const study *s, const fold_level *level, const int *modes, double *limit,
                        double *expected)
{
    validation found;
    TRY(study_validate(s, level, modes, &s->options, &found));
    *limit = study_left_out(s, modes) + fold_estimate_of(&s->plan, found.sums.limit[1]).value;
    *expected = *limit + fold_estimate_of(&s->plan, found.sums.statistical).value;
    return OPL_OK;
}

double study_statistical(const study *s, double samples)
{
    double unknowns = validation_is_determined(&s->plan, s->unknowns) ? s->unknowns : 0;
    return (s->errors.expected - s->errors.coarse) * ((double)s->plan.samples - unknowns) /
           (samples - unknowns);
}

static opl_status report_settings(const study *s, const opl_options *given, json_t *report)
{
    TRY(json_put(report, "folds", json_integer(s->plan.count)));
    TRY(json_put(report, "grid", json_integers(s->train->shapes[SIDE_INPUT].extents, s->axes)));
    TRY(json_put(report, "modes", json_integers(s->kept, s->axes)));
    TRY(json_put(report, "ridge", json_real(s->options.ridge)));
    if (s->options.smooth)
        TRY(json_put(report, "smooth", json_integer(s->options.smooth)));
    TRY(choice_record(given, report));
    return json_put(report, "output_mean_square", json_finite(s->mean_square));
}

static opl_status warn_of_few_samples(const study *s, json_t *report)
{
    if (!validation_is_determined(&s->plan, s->unknowns))
        return report_warn(report, "few_samples", NO_SIDE,
                           "%zu samples are too few to tell statistical from irreducible error with %d "
                           "unknown%s for each mode: only their sum means much; add samples",
                           s->plan.samples, s->unknowns, s->unknowns == 1 ? "" : "s");
    if (s->plan.samples < FEW_SAMPLES)
        return report_warn(report, "few_samples", NO_SIDE,
                           "with %zu samples in %d folds the estimates and their standard errors are rough, "
                           "the statistical term most of all",
                           s->plan.samples, s->plan.count);
    return OPL_OK;
}

static opl_status fit_without_last_fold(const study *s, const sample_pairs *pairs, findings *found)
{
    fourier_problem problem = s->train->problem;
    memcpy(problem.modes, s->kept, sizeof s->kept);
    side sides[2] = {reader_side(&pairs->input), reader_side(&pairs->output)};
    RELEASED_BY(moments_release) fast_moments moments = {0};
    opl_model *made = NULL;
    TRY(folds_join(s->train, folds_between(0, s->plan.count - 1), &problem, &s->options, &moments));
    TRY(model_create(&fourier_kind, sides, moments.samples, &s->options.train_grid, &made));
    found->example = s->plan.samples - 1;
    return model_finish(fourier_model_solve(made, &problem, &moments, &s->options), made, &found->model);
}

static opl_status run_study(study *s, sample_pairs *pairs, const opl_options *options, findings *found)
{
    if (options->solver != OPL_SOLVER_EXACT)
        return failure(
            OPL_ERROR_ARGUMENT,
            "diagnose estimates the errors of the closed form, which sgd approaches; leave --solver out");
    TRY(split_require_two(pairs, "diagnose"));
    s->plan = split_into_folds(pairs);
    TRY(plan_levels(s, pairs));
    TRY(read_samples(s, pairs, found));
    TRY(estimate(s));
    TRY(report_settings(s, options, found->report));
    TRY(report_budget(s, found->report));
    TRY(report_curves(s, found->report));
    TRY(report_spectra(s, found->report));
    TRY(warn_of_few_samples(s, found->report));
    TRY(report_advice(s, found));
    return fit_without_last_fold(s, pairs, found);
}

opl_status fourier_diagnose(sample_pairs *pairs, const opl_options *options, findings *found)
{
    study s = {.options = *options, .asked_to_smooth = options->smooth || options->auto_smooth};
    opl_status status = run_study(&s, pairs, options, found);
    for (int l = 0; l < s.level_count; l++)
        fold_level_release(&s.levels[l]);
    fold_level_release(&s.low);
    free(s.own.found.modes);
    free(s.subsampled.found.modes);
    return status;
}
