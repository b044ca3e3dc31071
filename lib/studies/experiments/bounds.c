/* Measured excess risk between the two theorems, on the hard distribution, which meets the hypotheses of both.
 * As in the proof of the lower bound, the distribution is built anew for each n, N and K. */
#include "data/view.h"
#include "studies/bound/theorems.h"
#include "studies/experiments/trial.h"
#include "studies/generate/problems/hard.h"
#include <stdio.h>

enum { POINTS = 5, MOST_MODES = 127, QUICK_RUNS = 3, FULL_RUNS = 64 };
typedef enum { VARY_SAMPLES, VARY_GRID, VARY_MODES } varied;

/* The size that varies is given in x. Where that is the grid, K is the largest with N > 2K. */
typedef struct {
    int axes, smoothness;
    varied size;
    double samples, grid, modes, x[POINTS];
} panel;

static const panel panels[] = {
    {1, 1, VARY_SAMPLES, .grid = 256, .modes = MOST_MODES, .x = {4, 16, 64, 256, 1024}},
    {1, 1, VARY_GRID, .samples = 2048, .x = {6, 12, 24, 48, 96}},
    {1, 1, VARY_MODES, .samples = 2048, .grid = 64, .x = {1, 2, 4, 8, 16}},
    {2, 2, VARY_SAMPLES, .grid = 24, .modes = 11, .x = {4, 16, 64, 256, 1024}},
    {2, 2, VARY_GRID, .samples = 2048, .x = {6, 8, 10, 12, 16}},
    {2, 2, VARY_MODES, .samples = 2048, .grid = 16, .x = {1, 2, 3, 5, 7}},
};
enum { PANEL_COUNT = sizeof panels / sizeof *panels };

/* B = C = 1. */
static bound_case case_at(const panel *p, int point)
{
    double x = p->x[point];
    return (bound_case){.axes = p->axes,
                        .smoothness = p->smoothness,
                        .norm = 1,
                        .bound = 1,
                        .samples = p->size == VARY_SAMPLES ? x : p->samples,
                        .grid = p->size == VARY_GRID ? x : p->grid,
                        .modes = p->size == VARY_MODES  ? x
                                 : p->size == VARY_GRID ? x / 2 - 1
                                                        : p->modes};
}

static opl_status request_for(const bound_case *given, uint64_t seed, size_t number, problem_request *request)
{
    TRY(trial_request("hard", given->axes, (int)given->grid, seed, number, request));
    TRY(problem_set(request, "for-samples", given->samples));
    TRY(problem_set(request, "for-grid", given->grid));
    TRY(problem_set(request, "for-modes", given->modes));
    TRY(problem_set(request, "smoothness", given->smoothness));
    return problem_set(request, "scaled-norm", given->norm / norm_of_scaled(1, given->smoothness));
}

static opl_status fit_and_measure(trial *t, const bound_case *given, double *risk)
{
    size_t modes = (size_t)given->modes;
    TRY(trial_add_fit(t, (int)given->grid, (int)modes));
    TRY(trial_train(t, (size_t)given->samples));
    opl_view multiplier;
    TRY(opl_model_array(t->models[0], "multiplier", &multiplier));
    double complex gains[MOST_MODES + 1];
    for (size_t m = 0; m <= modes; m++) {
        size_t index[OPL_MAX_RANK] = {modes + m, given->axes > 1 ? modes : 0};
        gains[m] = *(const double complex *)view_address(&multiplier, index);
    }
    *risk = hard_excess_risk(&t->samples.request, gains, (int)modes);
    return OPL_OK;
}

static opl_status measure(const bound_case *given, size_t number, trial_progress *progress, double *risk)
{
    problem_request request;
    TRY(request_for(given, progress->options->seed, number, &request));
    RELEASED_BY(trial_close) trial t = {0};
    TRY(trial_open(&t, &request, given->bound, progress));
    return fit_and_measure(&t, given, risk);
}

static void write_title(const panel *p, char *title, size_t size)
{
    int length = snprintf(title, size, "d = %d, s = %d, ", p->axes, p->smoothness);
    if (p->size == VARY_SAMPLES)
        snprintf(title + length, size - (size_t)length, "N = %g, K = %g", p->grid, p->modes);
    else if (p->size == VARY_GRID)
        snprintf(title + length, size - (size_t)length, "n = %g, K = N/2 - 1", p->samples);
    else
        snprintf(title + length, size - (size_t)length, "n = %g, N = %g", p->samples, p->grid);
}

static opl_status run_panel(experiment_run *run, const panel *p, size_t runs, trial_progress *progress)
{
    static const char *const x_names[] = {"samples n", "training grid N", "modes K"};
    double upper[POINTS], lower[POINTS], measured[FULL_RUNS * POINTS];
    for (int i = 0; i < POINTS; i++) {
        bound_case given = case_at(p, i);
        upper[i] = upper_bound_terms(&given).total;
        lower[i] = lower_bound_terms(&given).total;
        for (size_t r = 0; r < runs; r++)
            TRY(measure(&given, r, progress, &measured[r * POINTS + i]));
    }
    char title[96];
    write_title(p, title, sizeof title);
    const char *labels[] = {"measured", "Theorem 3.2", "Theorem 3.3, corrected"};
    const double *values[] = {measured, upper, lower};
    for (int c = 0; c < 3; c++)
        TRY(experiment_add(run, &(experiment_curve){"bounds", title, labels[c], x_names[p->size],
                                                    "excess risk, with B = C = 1", POINTS, c == 0 ? runs : 1,
                                                    p->x, values[c], .by_mean = true, .reference = c > 0,
                                                    .fit_from = p->x[0], .fit_to = p->x[POINTS - 1]}));
    return OPL_OK;
}

static opl_status run(experiment_run *results)
{
    size_t runs = results->quick ? QUICK_RUNS : FULL_RUNS;
    trial_progress progress = {results->options, .stage = "bounds"};
    for (const panel *p = panels; p < panels + PANEL_COUNT; p++)
        for (int i = 0; i < POINTS; i++)
            progress.total += runs * (size_t)case_at(p, i).samples;
    for (const panel *p = panels; p < panels + PANEL_COUNT; p++)
        TRY(run_panel(results, p, runs, &progress));
    return OPL_OK;
}

const experiment bounds_experiment = {"bounds", "measured excess risk between Theorems 3.2 and 3.3", run};
