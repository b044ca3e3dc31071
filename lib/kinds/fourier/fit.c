/* Choosing how a Fourier multiplier is fitted. */
#include "data/probe.h"
#include "kinds/fourier/choice.h"
#include "kinds/fourier/multiplier.h"
#include "support/team.h"
#include <string.h>

static opl_status solve_into(sample_pairs *pairs, const fourier_problem *problem, const fast_moments *moments,
                             const opl_options *options, opl_model *model)
{
    if (options->solver == OPL_SOLVER_SGD)
        return fourier_descend(pairs, problem, moments, options, model);
    return fourier_model_solve(model, problem, moments, options);
}

/* ref_fit goes from fields to the multiplier in one proved call. Other fits take its two halves apart. */
static bool is_for_ref_fit(const fourier_problem *problem, const opl_options *options)
{
    return options->backend == OPL_BACKEND_REF && problem->input.channels == 1 &&
           problem->output.channels == 1 && options->solver != OPL_SOLVER_SGD && !options->smooth &&
           !options->auto_smooth && team_ranks(options) == 1;
}

static opl_status fit_as_given(sample_pairs *pairs, const opl_options *options, opl_model *model)
{
    fourier_problem problem;
    RELEASED_BY(moments_release) fast_moments moments = {0};
    bool centered;
    TRY(fourier_problem_of(pairs, options, &problem));
    TRY(pairs_require_sizes(pairs, false, options));
    TRY(pairs_have_offset(pairs, options, &centered));
    centered |= options->bias != 0;
    if (is_for_ref_fit(&problem, options))
        return fourier_model_fit_by_reference(model, pairs, &problem, centered, options);
    TRY(moments_of_pairs(pairs, &problem, centered, options, &moments));
    return solve_into(pairs, &problem, &moments, options, model);
}

/* The error is judged on the data's own grid, which comes first, and the last level is the training grid. */
static opl_status gather_levels(sample_pairs *pairs, const fold_plan *plan, const opl_options *options,
                                fold_request *request)
{
    fold_level *own = request->levels, *train = own + request->count - 1;
    TRY(fold_level_of(pairs, &options->train_grid, options, train));
    if (options->auto_modes)
        fold_level_widen(train);
    if (own != train) {
        opl_options same_modes = *options;
        same_modes.modes.count = train->problem.input.axes;
        memcpy(same_modes.modes.values, train->problem.modes, sizeof train->problem.modes);
        TRY(fold_level_of(pairs, &(opl_per_axis){0}, &same_modes, own));
    }
    TRY(folds_gather(pairs, plan, request, options));
    return pairs_subsample(pairs, &options->train_grid);
}

static opl_status choose_and_fit(sample_pairs *pairs, const opl_options *options, fold_request *request,
                                 opl_model *model)
{
    RELEASED_BY(moments_release) fast_moments moments = {0};
    fold_plan plan = split_into_folds(pairs);
    fourier_problem problem;
    opl_options chosen = *options;
    const fold_level *train = &request->levels[request->count - 1];
    TRY(split_require_two(pairs, options->auto_modes ? "--modes auto" : "--ridge auto"));
    TRY(gather_levels(pairs, &plan, options, request));
    TRY(choose_settings(&plan, train, request->levels, train->problem.modes, &chosen));
    TRY(fourier_problem_of(pairs, &chosen, &problem));
    TRY(folds_join(train, folds_between(0, plan.count), &problem, &chosen, &moments));
    TRY(solve_into(pairs, &problem, &moments, &chosen, model));
    return choice_record(options, model_training_settings(model));
}

opl_status fourier_fit(sample_pairs *pairs, const opl_options *options, opl_model *model)
{
    if (options->solver == OPL_SOLVER_SGD && team_ranks(options) > 1)
        return failure(OPL_ERROR_ARGUMENT,
                       "--solver sgd takes one step after another, which several processes cannot share; run "
                       "one process, or use --solver exact");
    /* A single sample has no folds, and its --smooth is chosen as it is solved. */
    if (!options->auto_modes && !options->auto_ridge && !(options->auto_smooth && pairs->total > 1))
        return fit_as_given(pairs, options, model);
    fold_level levels[2] = {0};
    fold_request request = {levels, .count = options->train_grid.count ? 2 : 1};
    opl_status status = choose_and_fit(pairs, options, &request, model);
    fold_level_release(&levels[0]);
    fold_level_release(&levels[1]);
    return status;
}
