/* Error against the number of samples. One stream serves every n: it is solved as it passes each. */
#include "studies/experiments/sweep.h"

static opl_status fit(trial *t, const sweep_sizes *sizes, const double *x, size_t count)
{
    TRY(trial_add_fit(t, sizes->grid, sizes->grid / 2));
    for (size_t i = 0; i < count; i++)
        TRY(trial_train(t, (size_t)x[i]));
    return OPL_OK;
}

/* That of least squares with the right model. */
static double expected_slope(bool cosine, double gamma)
{
    (void)cosine;
    (void)gamma;
    return -1;
}

static opl_status run(experiment_run *results)
{
    static const sweep plan = {
        .name = "statistical",
        .x_name = "samples n",
        .figures = {"figure1-statistical", "figure4-statistical-rates"},
        .full = {.grid = 128, .samples = 500, .tests = 100, .runs = 5, .x = {4, 500}, .fitted = {4, 500}},
        .quick = {.grid = 16, .samples = 128, .tests = 16, .runs = 5, .x = {4, 128}, .fitted = {4, 128}},
        .published = 6e-4,
        .fit = fit,
        .expected_slope = expected_slope,
    };
    return sweep_run(results, &plan);
}

const experiment statistical_experiment = {"statistical", "Figures 1 and 4: error against the samples n",
                                           run};
