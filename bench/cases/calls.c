/* Whole calls of the public API. */
#include "../workload.h"

static void plan(void *handle)
{
    model_work *work = handle;
    opl_plan_free(work->plan);
    bench_require(opl_plan_create(work->model, &work->samples.inputs, &work->samples.outputs,
                                  &work->samples.options, &work->plan));
}

static void *with_plan(model_work *work)
{
    model_work_fit(work);
    plan(work);
    return work;
}

static void *start_with_plan(const bench_problem *problem)
{
    return with_plan(model_work_start(problem));
}

/* As in Fortran, the first axis of space is the contiguous one. */
static void *start_column_major(const bench_problem *problem)
{
    model_work *work = model_work_start(problem);
    opl_view row_major = work->samples.inputs;
    for (int a = 0; a < problem->axes; a++)
        work->samples.inputs.strides[2 + a] = work->samples.outputs.strides[2 + a] =
            row_major.strides[row_major.rank - 1 - a];
    return work;
}

static void *start_column_major_with_plan(const bench_problem *problem)
{
    return with_plan(start_column_major(problem));
}

static void predict(void *handle)
{
    model_work *work = handle;
    bench_require(opl_plan_predict(work->plan, &work->samples.inputs, &work->samples.outputs));
}

static void evaluate(void *handle)
{
    model_work *work = handle;
    opl_errors errors = {.size = sizeof errors};
    bench_require(opl_evaluate(work->model, &work->samples.inputs, &work->samples.outputs,
                               &work->samples.options, &errors));
}

static const bench_job fitting = {"fit", model_work_start, model_work_fit, model_work_stop, 2};
static const bench_job planning = {"plan-predict", start_with_plan, plan, model_work_stop, 0};
static const bench_job predicting = {"predict", start_with_plan, predict, model_work_stop, 2};
static const bench_job evaluating = {"evaluate", start_with_plan, evaluate, model_work_stop, 2};
static const bench_job fitting_columns = {"fit-column-major", start_column_major, model_work_fit,
                                          model_work_stop, 2};
static const bench_job predicting_columns = {"predict-column-major", start_column_major_with_plan, predict,
                                             model_work_stop, 2};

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

/* Each has a row-major twin among the full sizes or the latencies. */
static void add_column_major(void)
{
    for (int grid = 0; grid < BENCH_GRIDS; grid++)
        for (int modes = 0; modes <= 12 && bench_grids[grid].axes > 1; modes += 12) {
            bench_problem problem = bench_grids[grid];
            problem.modes = modes;
            bench_add("", &fitting_columns, problem);
            problem.samples = 1;
            bench_add("", &predicting_columns, problem);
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
    bench_add("guard/", &fitting_columns, (bench_problem){2, 128, 16, .modes = 12});
    bench_add("guard/", &predicting_columns, (bench_problem){2, 128, 16, .modes = 12});
    bench_add("guard/", &evaluating, (bench_problem){2, 128, 16, .modes = 12});
}

BENCH_CASES
{
    add_full_sizes(&fitting);
    add_full_sizes(&predicting);
    bench_add("", &evaluating, (bench_problem){2, 128, 500, .modes = 12});
    add_latencies();
    add_column_major();
    for (size_t samples = 100; samples <= 10000; samples *= 10)
        bench_add_to_series("growth/fit/samples", samples, &fitting,
                            (bench_problem){2, 64, .samples = samples});
    add_guards();
}
