/* Error against the modes kept. The loss separates by mode, so each K's fit is the middle of the largest. */
#include "data/view.h"
#include "studies/experiments/sweep.h"

static opl_status truncate_model(const opl_model *whole, size_t modes, opl_model **model)
{
    opl_view multiplier;
    TRY(opl_model_array(whole, "multiplier", &multiplier));
    size_t width = 2 * modes + 1, margin = (multiplier.extents[0] - width) / 2;
    opl_view middle =
        view_part(&multiplier, (size_t[]){margin, margin, 0, 0}, (size_t[]){width, width, 1, 1});
    return opl_model_from_multiplier(&middle, NULL, NULL, model);
}

static opl_status fit(trial *t, const sweep_sizes *sizes, const double *x, size_t count)
{
    TRY(trial_add_fit(t, sizes->grid, sizes->grid / 2));
    TRY(trial_train(t, sizes->samples));
    opl_model *whole = t->models[0];
    t->models[0] = NULL;
    t->model_count = count;
    opl_status status = OPL_OK;
    for (size_t i = 0; i < count && status == OPL_OK; i++)
        status = truncate_model(whole, (size_t)x[i], &t->models[i]);
    opl_model_free(whole);
    return status;
}

static opl_status run(experiment_run *results)
{
    static const sweep plan = {
        .name = "truncation",
        .x_name = "modes K",
        .figures = {"figure2-truncation", "figure5-truncation-rates"},
        .full = {.grid = 128, .samples = 500, .tests = 100, .runs = 5, .x = {1, 64}, .fitted = {4, 32}},
        .quick = {.grid = 64, .samples = 16, .tests = 8, .runs = 3, .x = {1, 32}, .fitted = {4, 16}},
        .published = 7.9e-4,
        .fit = fit,
        .expected_slope = tail_slope,
    };
    return sweep_run(results, &plan);
}

const experiment truncation_experiment = {"truncation", "Figures 2 and 5: error against the modes K", run};
