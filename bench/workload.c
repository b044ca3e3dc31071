#include "workload.h"
#include "fast/support/buffer.h"
#include "support/random.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

const bench_problem bench_grids[BENCH_GRIDS] = {{1, 8192, .samples = 1000},
                                                {2, 128, .samples = 500},
                                                {2, 512, .samples = 100},
                                                {2, 421, .samples = 40},
                                                {3, 64, .samples = 40}};

void bench_require(opl_status status)
{
    if (status != OPL_OK) {
        fprintf(stderr, "bench: %s\n", opl_last_error());
        exit(1);
    }
}

void *bench_allocate(size_t count, size_t size)
{
    void *memory = buffer_zeroed(count, size);
    if (!memory) {
        fputs("bench: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

/* Each sample is a window on a pool of random numbers, since drawing them all would take longer than the case. */
static opl_view noise(const bench_problem *problem, const char *side)
{
    enum { POOL = 10007 };
    static double pool[POOL];
    random_stream random = random_start(0, side, 0);
    for (size_t i = 0; i < POOL; i++)
        pool[i] = random_uniform(&random) - 0.5;
    void *data = bench_allocate(bench_array_bytes(problem), 1);
    size_t points = bench_points(problem), end = problem->samples * (size_t)problem->channels * points;
    for (size_t first = 0; first < end; first += points)
        for (size_t i = first, at = random_below(&random, POOL); i < first + points;
             i++, at = (at + 1) % POOL)
            if (problem->single)
                ((float *)data)[i] = (float)pool[at];
            else
                ((double *)data)[i] = pool[at];
    size_t extents[OPL_MAX_RANK] = {problem->samples, (size_t)problem->channels};
    for (int a = 0; a < problem->axes; a++)
        extents[2 + a] = (size_t)problem->extent;
    return opl_view_dense(data, problem->single ? OPL_FLOAT32 : OPL_FLOAT64, 2 + problem->axes, extents);
}

void workload_create(const bench_problem *problem, workload *work)
{
    work->inputs = noise(problem, "inputs");
    work->outputs = noise(problem, "outputs");
    snprintf(work->layout, sizeof work->layout, "nc%.*s", problem->axes, "xyzt");
    work->options = (opl_options){.size = sizeof(opl_options),
                                  .backend = problem->reference ? OPL_BACKEND_REF : OPL_BACKEND_FAST,
                                  .threads = problem->threads,
                                  .layout = work->layout,
                                  .modes = {problem->modes != 0, {problem->modes}},
                                  .map = problem->network ? OPL_MAP_MLP : OPL_MAP_DEFAULT,
                                  .epochs = problem->network ? 2 : 0,
                                  .bias = problem->bias};
}

void workload_release(workload *work)
{
    free(work->inputs.data);
    free(work->outputs.data);
}

double bench_cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void *model_work_start(const bench_problem *problem)
{
    model_work *work = bench_allocate(1, sizeof *work);
    workload_create(problem, &work->samples);
    return work;
}

void model_work_fit(void *handle)
{
    model_work *work = handle;
    opl_model_free(work->model);
    bench_require(
        opl_fit(&work->samples.inputs, &work->samples.outputs, &work->samples.options, &work->model));
}

void model_work_stop(void *handle)
{
    model_work *work = handle;
    opl_plan_free(work->plan);
    opl_model_free(work->model);
    workload_release(&work->samples);
    free(work);
}
