/* Each model's gradient beside its prediction, with one plan and on the same samples. */
#include "../workload.h"
#include <stdlib.h>

typedef struct {
    workload samples; /* the outputs serve as weights too */
    opl_view results;
    opl_model *model;
    opl_plan *plan;
} gradient_work;

/* `samples` of them train the model. */
static void *start_with(const bench_problem *problem, opl_map map, unsigned augment, size_t samples)
{
    gradient_work *work = bench_allocate(1, sizeof *work);
    bench_problem training = *problem;
    training.samples = samples;
    workload_create(&training, &work->samples);
    opl_options *options = &work->samples.options;
    options->map = map;
    options->augment = augment;
    options->epochs = map == OPL_MAP_MLP || map == OPL_MAP_FNO;
    if (map == OPL_MAP_KERNEL) {
        options->kernel = OPL_KERNEL_MATERN;
        options->length_scale = 1;
        options->ridge = 0.01;
    }
    bench_require(opl_fit(&work->samples.inputs, &work->samples.outputs, options, &work->model));
    workload_release(&work->samples);
    workload_create(problem, &work->samples);
    work->results = work->samples.inputs;
    work->results.data = bench_allocate(bench_array_bytes(problem), 1);
    bench_require(opl_plan_create(work->model, &work->samples.inputs, &work->results, options, &work->plan));
    return work;
}

static void predict(void *handle)
{
    const gradient_work *work = handle;
    bench_require(opl_plan_predict(work->plan, &work->samples.inputs, &work->results));
}

static void differentiate(void *handle)
{
    const gradient_work *work = handle;
    bench_require(
        opl_plan_gradient(work->plan, &work->samples.inputs, &work->samples.outputs, &work->results, NULL));
}

static void stop(void *handle)
{
    gradient_work *work = handle;
    opl_plan_free(work->plan);
    opl_model_free(work->model);
    workload_release(&work->samples);
    free(work->results.data);
    free(work);
}

#define MODEL(name, map, augment, samples)                                                                   \
    static void *start_##name(const bench_problem *problem)                                                  \
    {                                                                                                        \
        return start_with(problem, map, augment, samples);                                                   \
    }                                                                                                        \
    static const bench_job name[2] = {{#name "-predict", start_##name, predict, stop, 2},                    \
                                      {#name "-gradient", start_##name, differentiate, stop, 3}}

MODEL(multiplier, OPL_MAP_DEFAULT, 0, 8);
MODEL(linear, OPL_MAP_LINEAR, 0, 64);
MODEL(mlp, OPL_MAP_MLP, 0, 64);
MODEL(kernel, OPL_MAP_KERNEL, 0, 500);
MODEL(shifts, OPL_MAP_KERNEL, OPL_AUGMENT_SHIFT, 200);
MODEL(fno, OPL_MAP_FNO, 0, 8);

static void add_pair(const char *prefix, const bench_job jobs[2], bench_problem problem)
{
    bench_add(prefix, &jobs[0], problem);
    bench_add(prefix, &jobs[1], problem);
}

BENCH_CASES
{
    for (size_t samples = 1; samples <= 64; samples *= 64) {
        add_pair("gradient/", multiplier, (bench_problem){2, 128, samples});
        add_pair("gradient/", multiplier, (bench_problem){2, 128, samples, 12});
        add_pair("gradient/", linear, (bench_problem){2, 32, samples, 7});
        add_pair("gradient/", mlp, (bench_problem){2, 32, samples, 7});
        add_pair("gradient/", kernel, (bench_problem){1, 64, samples});
        add_pair("gradient/", shifts, (bench_problem){1, 64, samples});
        add_pair("gradient/", fno, (bench_problem){2, 32, samples, 8});
    }
    bench_add("guard/", &multiplier[1], (bench_problem){2, 64, 8, 12});
    bench_add("guard/", &mlp[1], (bench_problem){2, 16, 32, 3});
    bench_add("guard/", &shifts[1], (bench_problem){1, 16, 8});
}
