/* Figures 1 to 6 of Subedi and Tewari. Each experiment sweeps one size (samples, modes or training grid), and
 * measures the error of fitting their random multiplier, for each smoothness and both kinds of field. */
#include "data/view.h"
#include "studies/experiments/trial.h"
#include "studies/generate/spectral.h"
#include <math.h>
#include <stdio.h>

enum { MAX_SWEEP_RUNS = 5, GAMMA_COUNT = 4, CASE_COUNT = 2 * GAMMA_COUNT };
static const double gammas[GAMMA_COUNT] = {1.5, 2, 2.5, 3}, PAPER_GAMMA = 2, PAPER_BOUND = 2;

typedef struct {
    double first, last;
} sweep_range;

typedef struct {
    int grid;
    size_t samples, tests, runs;
    sweep_range x;      /* the size that varies: it doubles from `first`, and its final value is `last` */
    sweep_range fitted; /* the part of that over which slopes are fitted */
} sweep_sizes;

typedef struct {
    const char *name, *x_name;
    const char *figures[2]; /* at gamma = 2, and for every gamma */
    sweep_sizes full, quick;
    double published; /* the paper's test error at the last size */
    /* Appends a model to the trial for each of the `count` sizes in `x`. */
    opl_status (*fit)(trial *t, const sweep_sizes *sizes, const double *x, size_t count);
    double (*expected_slope)(bool cosine, double gamma);
} sweep;

/* One kind of field at one smoothness. Its errors are [runs][count]. */
typedef struct {
    const sweep *plan;
    const sweep_sizes *sizes;
    int fields;
    double gamma;
    size_t count;
    double x[MAX_TRIAL_MODELS];
    double test[MAX_SWEEP_RUNS * MAX_TRIAL_MODELS], excess[MAX_SWEEP_RUNS * MAX_TRIAL_MODELS],
        floor[MAX_SWEEP_RUNS * MAX_TRIAL_MODELS];
} sweep_case;

static opl_status measure_run(sweep_case *c, size_t number, trial_progress *progress)
{
    problem_request request;
    TRY(trial_request("multiplier", 2, c->sizes->grid, progress->options->seed, number, &request));
    TRY(problem_set(&request, "fields", c->fields));
    TRY(problem_set(&request, "gamma", c->gamma));
    RELEASED_BY(trial_close) trial t = {0};
    trial_errors errors;
    TRY(trial_open(&t, &request, PAPER_BOUND, progress));
    TRY(c->plan->fit(&t, c->sizes, c->x, c->count));
    TRY(trial_test(&t, c->sizes->tests, &errors));
    for (size_t i = 0; i < c->count; i++) {
        c->test[number * c->count + i] = errors.test[i];
        c->excess[number * c->count + i] = errors.excess[i];
        c->floor[number * c->count + i] = errors.floor;
    }
    return OPL_OK;
}

static experiment_curve curve_of(const sweep_case *c, int figure, const char *panel, const char *label,
                                 const double *y)
{
    return (experiment_curve){.figure = c->plan->figures[figure],
                              .panel = panel,
                              .label = label,
                              .x_name = c->plan->x_name,
                              .y_name = "relative mse",
                              .count = c->count,
                              .runs = c->sizes->runs,
                              .x = c->x,
                              .y = y};
}

static opl_status add_paper_figure(experiment_run *run, const sweep_case *c)
{
    char panel[64];
    snprintf(panel, sizeof panel, "%s fields, gamma = %g", field_kinds[c->fields], c->gamma);
    experiment_curve test = curve_of(c, 0, panel, "test error", c->test);
    experiment_curve noise = curve_of(c, 0, panel, "noise floor", c->floor);
    experiment_curve published = curve_of(c, 0, panel, "the paper", &c->plan->published);
    noise.reference = published.reference = true;
    published.count = published.runs = 1;
    published.x = &c->sizes->x.last;
    TRY(experiment_add(run, &test));
    TRY(experiment_add(run, &noise));
    return run->quick ? OPL_OK : experiment_add(run, &published);
}

static opl_status add_rate(experiment_run *run, const sweep_case *c, bool excess)
{
    char panel[64], label[32];
    snprintf(panel, sizeof panel, "%s fields: %s", field_kinds[c->fields],
             excess ? "excess risk" : "test error");
    snprintf(label, sizeof label, "gamma = %g", c->gamma);
    experiment_curve curve = curve_of(c, 1, panel, label, excess ? c->excess : c->test);
    curve.fit_from = c->sizes->fitted.first;
    curve.fit_to = c->sizes->fitted.last;
    curve.expected_slope = excess ? c->plan->expected_slope(c->fields == FIELDS_COSINE, c->gamma) : 0;
    return experiment_add(run, &curve);
}

static opl_status measure_case(sweep_case *c, trial_progress *progress)
{
    do
        c->x[c->count] = fmin(ldexp(c->sizes->x.first, (int)c->count), c->sizes->x.last);
    while (c->x[c->count++] < c->sizes->x.last);
    for (size_t number = 0; number < c->sizes->runs; number++)
        TRY(measure_run(c, number, progress));
    return OPL_OK;
}

static opl_status sweep_run(experiment_run *run, const sweep *plan)
{
    const sweep_sizes *sizes = run->quick ? &plan->quick : &plan->full;
    trial_progress progress = {run->options, plan->name, 0,
                               sizes->runs * (sizes->samples + sizes->tests) * CASE_COUNT};
    sweep_case cases[CASE_COUNT];
    for (int i = 0; i < CASE_COUNT; i++) {
        cases[i] = (sweep_case){plan, sizes, .fields = i / GAMMA_COUNT, .gamma = gammas[i % GAMMA_COUNT]};
        TRY(measure_case(&cases[i], &progress));
        if (cases[i].gamma == PAPER_GAMMA)
            TRY(add_paper_figure(run, &cases[i]));
    }
    for (int i = 0; i < CASE_COUNT; i++) {
        TRY(add_rate(run, &cases[i], false));
        TRY(add_rate(run, &cases[i], true));
    }
    return OPL_OK;
}

/* Error against the number of samples. One fit serves every n: it is solved as it reaches each. */
static opl_status fit_each_sample_count(trial *t, const sweep_sizes *sizes, const double *x, size_t count)
{
    TRY(trial_add_fit(t, sizes->grid, sizes->grid / 2));
    for (size_t i = 0; i < count; i++)
        TRY(trial_train(t, (size_t)x[i]));
    return OPL_OK;
}

/* With the right model, the excess risk of least squares falls as 1/n. */
static double least_squares_slope(bool cosine, double gamma)
{
    (void)cosine;
    (void)gamma;
    return -1;
}

static opl_status run_statistical(experiment_run *results)
{
    static const sweep plan = {
        .name = "statistical",
        .x_name = "samples n",
        .figures = {"figure1-statistical", "figure4-statistical-rates"},
        .full = {.grid = 128, .samples = 500, .tests = 100, .runs = 5, .x = {4, 500}, .fitted = {4, 500}},
        .quick = {.grid = 16, .samples = 128, .tests = 16, .runs = 5, .x = {4, 128}, .fitted = {4, 128}},
        .published = 6e-4,
        .fit = fit_each_sample_count,
        .expected_slope = least_squares_slope,
    };
    return sweep_run(results, &plan);
}

const experiment statistical_experiment = {"statistical", "Figures 1 and 4: error against the samples n",
                                           run_statistical};

/* How the energy past a mode falls with it. Cosine fields jump at the boundary when taken as periodic, and the
 * jump's tail hides their own. */
static double tail_slope(bool cosine, double gamma)
{
    return cosine ? -1.1 : -(2 * gamma - 2);
}

static opl_status truncate_model(const opl_model *whole, size_t modes, opl_model **model)
{
    opl_view multiplier;
    TRY(opl_model_array(whole, "multiplier", &multiplier));
    size_t width = 2 * modes + 1, margin = (multiplier.extents[0] - width) / 2;
    opl_view middle =
        view_part(&multiplier, (size_t[]){margin, margin, 0, 0}, (size_t[]){width, width, 1, 1});
    return opl_model_from_multiplier(&middle, NULL, NULL, model);
}

/* Error against the modes kept. The loss separates by mode, so each K's fit is the middle of the largest. */
static opl_status fit_each_mode_count(trial *t, const sweep_sizes *sizes, const double *x, size_t count)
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

static opl_status run_truncation(experiment_run *results)
{
    static const sweep plan = {
        .name = "truncation",
        .x_name = "modes K",
        .figures = {"figure2-truncation", "figure5-truncation-rates"},
        .full = {.grid = 128, .samples = 500, .tests = 100, .runs = 5, .x = {1, 64}, .fitted = {4, 32}},
        .quick = {.grid = 64, .samples = 16, .tests = 8, .runs = 3, .x = {1, 32}, .fitted = {4, 16}},
        .published = 7.9e-4,
        .fit = fit_each_mode_count,
        .expected_slope = tail_slope,
    };
    return sweep_run(results, &plan);
}

const experiment truncation_experiment = {"truncation", "Figures 2 and 5: error against the modes K",
                                          run_truncation};

/* Error on a fine grid against the training grid. Each sample is drawn once, and subsampled for each grid. */
static opl_status fit_each_grid(trial *t, const sweep_sizes *sizes, const double *x, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRY(trial_add_fit(t, (int)x[i], (int)x[i] / 2));
    return trial_train(t, sizes->samples);
}

static opl_status run_discretization(experiment_run *results)
{
    static const sweep plan = {
        .name = "discretization",
        .x_name = "training grid N",
        .figures = {"figure3-discretization", "figure6-discretization-rates"},
        .full = {.grid = 512, .samples = 500, .tests = 100, .runs = 1, .x = {1, 512}, .fitted = {8, 64}},
        .quick = {.grid = 128, .samples = 24, .tests = 8, .runs = 1, .x = {1, 128}, .fitted = {8, 32}},
        .published = 6e-4,
        .fit = fit_each_grid,
        .expected_slope = tail_slope,
    };
    return sweep_run(results, &plan);
}

const experiment discretization_experiment = {
    "discretization", "Figures 3 and 6: error against the training grid N", run_discretization};
