/* A diagnosis beside the fit of the same problem. */
#include "../workload.h"
#include <stdlib.h>

static void *start(const bench_problem *problem)
{
    workload *work = bench_allocate(1, sizeof *work);
    workload_create(problem, work);
    return work;
}

static void fit(void *handle)
{
    const workload *work = handle;
    opl_model *model = NULL;
    bench_require(opl_fit(&work->inputs, &work->outputs, &work->options, &model));
    opl_model_free(model);
}

static void diagnose(void *handle)
{
    const workload *work = handle;
    opl_diagnosis *diagnosis = NULL;
    bench_require(opl_diagnose(&work->inputs, &work->outputs, &work->options, &diagnosis));
    opl_diagnosis_free(diagnosis);
}

static void stop(void *handle)
{
    workload_release(handle);
    free(handle);
}

BENCH_CASES
{
    static const bench_job jobs[] = {{"fit", start, fit, stop, 2}, {"diagnose", start, diagnose, stop, 2}};
    const bench_problem problems[] = {{2, 128, 500, .modes = 0},   {2, 128, 500, .single = true},
                                      {2, 128, 500, .bias = true}, {2, 128, 500, .modes = 12},
                                      {2, 128, 100, .modes = 0},   {2, 64, 200, .channels = 3},
                                      {1, 1024, 1000, .modes = 0}, {3, 32, 200, .modes = 0},
                                      {2, 16, 1000, .modes = 0},   {1, 8192, 12, .channels = 3}};
    for (size_t i = 0; i < sizeof problems / sizeof *problems; i++)
        for (size_t job = 0; job < 2; job++)
            bench_add("diagnosis/", &jobs[job], problems[i]);
}
