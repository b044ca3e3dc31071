/* Whole calls of the public API. */
#include "../workload.h"
#include <stdlib.h>

typedef struct {
    workload work;
    opl_model *model;
    opl_plan *plan;
} call_state;

static void *start(const bench_problem *problem)
{
    call_state *state = bench_allocate(1, sizeof *state);
    workload_create(problem, &state->work);
    return state;
}

static void fit(void *handle)
{
    call_state *state = handle;
    opl_model_free(state->model);
    bench_require(opl_fit(&state->work.inputs, &state->work.outputs, &state->work.options, &state->model));
}

static void plan(void *handle)
{
    call_state *state = handle;
    opl_plan_free(state->plan);
    bench_require(opl_plan_create(state->model, &state->work.inputs, &state->work.outputs,
                                  &state->work.options, &state->plan));
}

static void *start_with_plan(const bench_problem *problem)
{
    call_state *state = start(problem);
    fit(state);
    plan(state);
    return state;
}

static void predict(void *handle)
{
    call_state *state = handle;
    bench_require(opl_plan_predict(state->plan, &state->work.inputs, &state->work.outputs));
}

static void evaluate(void *handle)
{
    call_state *state = handle;
    opl_errors errors = {.size = sizeof errors};
    bench_require(
        opl_evaluate(state->model, &state->work.inputs, &state->work.outputs, &state->work.options, &errors));
}

static void stop(void *handle)
{
    call_state *state = handle;
    opl_plan_free(state->plan);
    opl_model_free(state->model);
    workload_release(&state->work);
    free(state);
}

static const bench_job fitting = {"fit", start, fit, stop, 2};
static const bench_job planning = {"plan-predict", start_with_plan, plan, stop, 0};
static const bench_job predicting = {"predict", start_with_plan, predict, stop, 2};
static const bench_job evaluating = {"evaluate", start_with_plan, evaluate, stop, 2};

static void add_full_sizes(const bench_job *job)
{
    for (int grid = 0; grid < BENCH_GRIDS; grid++)
        for (int variant = 0; variant < 8; variant++) {
            bench_problem problem = bench_grids[grid];
            problem.modes = variant & 4 ? 12 : 0;
            problem.single = variant & 2;
            problem.threads = 1 + variant % 2;
            bench_add("", job, problem);
        }
    bench_add("", job, (bench_problem){2, 128, 100, .channels = 3});
    bench_add("", job, (bench_problem){2, 128, 100, 12, .channels = 3});
    bench_add("", job, (bench_problem){2, 128, 500, .bias = true});
    bench_add("", job, (bench_problem){2, 32, 16, .reference = true});
    bench_add("", job, (bench_problem){2, 32, 16, .reference = false});
}

static void add_latencies(void)
{
    for (int grid = 0; grid < BENCH_GRIDS; grid++)
        for (int modes = 0; modes <= 12; modes += 12) {
            bench_problem problem = {bench_grids[grid].axes, bench_grids[grid].extent, 1, .modes = modes};
            bench_add("", &planning, problem);
            bench_add("", &predicting, problem);
        }
}

static void add_guards(void)
{
    const bench_problem fits[] = {{2, 128, 24, .modes = 0},    {2, 128, 24, .single = true},
                                  {2, 128, 48, .modes = 12},   {2, 256, 16, 12, .single = true},
                                  {1, 8192, 32, .bias = true}, {2, 101, 4, .modes = 0},
                                  {3, 32, 8, .modes = 0},      {2, 64, 16, .channels = 3}};
    for (size_t i = 0; i < sizeof fits / sizeof *fits; i++)
        bench_add("guard/", &fitting, fits[i]);
    bench_add("guard/", &predicting, (bench_problem){2, 128, 16, .modes = 0});
    bench_add("guard/", &predicting, (bench_problem){2, 128, 32, 12, .single = true});
    bench_add("guard/", &predicting, (bench_problem){2, 64, 1, .modes = 12});
    /* Rows of 4096 bytes, so that a column's values share a set of the cache. */
    bench_add("guard/", &fitting, (bench_problem){2, 512, 2, .modes = 12});
    bench_add("guard/", &predicting, (bench_problem){2, 512, 2, .modes = 12});
    bench_add("guard/", &fitting, (bench_problem){2, 16, 64, 3, .network = true});
    bench_add("guard/", &predicting, (bench_problem){2, 16, 32, 3, .network = true});
    bench_add("guard/", &evaluating, (bench_problem){2, 128, 16, .modes = 12});
}

BENCH_CASES
{
    add_full_sizes(&fitting);
    add_full_sizes(&predicting);
    bench_add("", &evaluating, (bench_problem){2, 128, 500, .modes = 12});
    add_latencies();
    for (size_t samples = 100; samples <= 10000; samples *= 10)
        bench_add_to_series("growth/fit/samples", samples, &fitting,
                            (bench_problem){2, 64, .samples = samples});
    add_guards();
}
