/* Kernel regression: a fit with its search, and predictions, without shifts and with them. */
#include "../workload.h"

static void predict(void *handle)
{
    const model_work *work = handle;
    bench_require(
        opl_predict(work->model, &work->samples.inputs, &work->samples.options, &work->samples.outputs));
}

static void *start_with(const bench_problem *problem, unsigned augment)
{
    model_work *work = model_work_start(problem);
    work->samples.options.map = OPL_MAP_KERNEL;
    work->samples.options.kernel = OPL_KERNEL_MATERN;
    work->samples.options.augment = augment;
    model_work_fit(work);
    return work;
}

static void *start(const bench_problem *problem)
{
    return start_with(problem, 0);
}

static void *start_shifted(const bench_problem *problem)
{
    return start_with(problem, OPL_AUGMENT_SHIFT);
}

BENCH_CASES
{
    static const bench_job jobs[] = {{"kernel-fit", start, model_work_fit, model_work_stop, 2},
                                     {"kernel-predict", start, predict, model_work_stop, 2},
                                     {"kernel-shift-fit", start_shifted, model_work_fit, model_work_stop, 2},
                                     {"kernel-shift-predict", start_shifted, predict, model_work_stop, 2}};
    for (size_t job = 0; job < sizeof jobs / sizeof *jobs; job++) {
        bench_add("", &jobs[job], (bench_problem){1, 32, 500});
        bench_add("guard/", &jobs[job], (bench_problem){1, 16, 32});
    }
}
