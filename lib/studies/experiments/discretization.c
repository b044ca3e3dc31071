/* Error on a fine grid against the training grid. Each sample is drawn once, and every grid takes its points. */
#include "studies/experiments/sweep.h"

static opl_status fit(trial *t, const sweep_sizes *sizes, const double *x, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRY(trial_add_fit(t, (int)x[i], (int)x[i] / 2));
    return trial_train(t, sizes->samples);
}

static opl_status run(experiment_run *results)
{
    static const sweep plan = {
        .name = "discretization",
        .x_name = "training grid N",
        .figures = {"figure3-discretization", "figure6-discretization-rates"},
        .full = {.grid = 512, .samples = 500, .tests = 100, .runs = 1, .x = {1, 512}, .fitted = {8, 64}},
        .quick = {.grid = 128, .samples = 24, .tests = 8, .runs = 1, .x = {1, 128}, .fitted = {8, 32}},
        .published = 6e-4,
        .fit = fit,
        .expected_slope = tail_slope,
    };
    return sweep_run(results, &plan);
}

const experiment discretization_experiment = {"discretization",
                                              "Figures 3 and 6: error against the training grid N", run};
