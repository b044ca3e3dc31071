#include "studies/experiments/sweep.h"
#include "studies/generate/spectral.h"
#include <math.h>
#include <stdio.h>

enum { GAMMA_COUNT = 4, CASE_COUNT = 2 * GAMMA_COUNT };
static const double gammas[GAMMA_COUNT] = {1.5, 2, 2.5, 3}, PAPER_GAMMA = 2, PAPER_BOUND = 2;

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

double tail_slope(bool cosine, double gamma)
{
    return cosine ? -1.1 : -(2 * gamma - 2);
}

static opl_status measure_run(sweep_case *c, size_t number, trial_progress *progress)
{
    problem_request request;
    TRY(trial_request("multiplier", 2, c->sizes->grid, progress->options->seed, number, &request));
    TRY(problem_set(&request, "fields", c->fields));
    TRY(problem_set(&request, "gamma", c->gamma));
    trial t;
    trial_errors errors = {0};
    opl_status status = trial_open(&t, &request, PAPER_BOUND, progress);
    if (status == OPL_OK)
        status = c->plan->fit(&t, c->sizes, c->x, c->count);
    if (status == OPL_OK)
        status = trial_test(&t, c->sizes->tests, &errors);
    trial_close(&t);
    for (size_t i = 0; i < c->count; i++) {
        c->test[number * c->count + i] = errors.test[i];
        c->excess[number * c->count + i] = errors.excess[i];
        c->floor[number * c->count + i] = errors.floor;
    }
    return status;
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

opl_status sweep_run(experiment_run *run, const sweep *plan)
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
