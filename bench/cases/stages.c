/* The stages of a fit, each on its own, and the limit that memory sets. */
#include "../workload.h"
#include "fast/simd/kernels.h"
#include "kinds/fourier/statistics.h"
#include <stdlib.h>

typedef struct {
    workload work;
    const fourier_backend *backend;
    opl_source *sources[2];
    sample_pairs pairs;
    sample_batch batch;
    fourier_problem problem;
    void *transform, *sums;
    double complex *coefficients; /* of one sample */
    fast_moments moments;
    fast_solution solution;
} stage_state;

static void plan(void *handle)
{
    stage_state *state = handle;
    const fourier_problem *problem = &state->problem;
    state->backend->sums->free(state->sums);
    bench_require(state->backend->sums->create(&problem->input, &problem->output, problem->modes,
                                               state->work.options.bias, &state->work.options, &state->sums));
}

static void *start(const bench_problem *problem)
{
    stage_state *state = bench_allocate(1, sizeof *state);
    const opl_options *options = &state->work.options;
    workload_create(problem, &state->work);
    state->backend = fourier_backend_for(options);
    bench_require(opl_source_from_view(&state->work.inputs, "inputs", &state->sources[0]));
    bench_require(opl_source_from_view(&state->work.outputs, "outputs", &state->sources[1]));
    bench_require(pairs_open(&state->pairs, state->sources[0], state->sources[1], options, NULL));
    bench_require(pairs_fetch(&state->pairs, 0, problem->samples, &state->batch));
    bench_require(fourier_problem_of(&state->pairs, options, &state->problem));
    bench_require(moments_create(&state->problem, options->bias, &state->moments));
    bench_require(state->backend->transform->create(&state->problem.input, state->problem.modes, options,
                                                    &state->transform));
    size_t numbers = state->moments.modes * (size_t)problem->channels;
    state->coefficients = bench_allocate(numbers, sizeof(double complex));
    state->solution.multiplier = bench_allocate(numbers * (size_t)problem->channels, sizeof(double complex));
    state->solution.bias = options->bias ? bench_allocate(numbers, sizeof(double complex)) : NULL;
    plan(state);
    return state;
}

static void read_once(void *handle)
{
    const workload *work = &((stage_state *)handle)->work;
    const real_kernels *reals =
        work->inputs.type == OPL_FLOAT32 ? kernels_chosen()->floats : kernels_chosen()->doubles;
    size_t values = work->inputs.extents[0] * (size_t)work->inputs.strides[0] / reals->size;
    if (!reals->all_finite(&(real_rows){work->inputs.data, 0, 1, values}) ||
        !reals->all_finite(&(real_rows){work->outputs.data, 0, 1, values}))
        abort();
}

static void transform(void *handle)
{
    stage_state *state = handle;
    for (size_t sample = 0; sample < state->batch.inputs.count; sample++) {
        fast_fields one = fields_slice(&state->batch.inputs, sample, 1);
        bench_require(state->backend->transform->run(state->transform, &one, state->coefficients, NULL));
    }
}

static void sum(void *handle)
{
    stage_state *state = handle;
    bench_require(moments_gather(&state->pairs, &state->work.options, state->sums, &state->moments));
}

static void *start_with_moments(const bench_problem *problem)
{
    void *state = start(problem);
    sum(state);
    return state;
}

static void solve(void *handle)
{
    stage_state *state = handle;
    solve_request request = solve_request_of(&state->problem, &state->work.options);
    bench_require(state->backend->solve(&state->moments, &request, &state->solution));
}

static void stop(void *handle)
{
    stage_state *state = handle;
    state->backend->transform->free(state->transform);
    state->backend->sums->free(state->sums);
    moments_release(&state->moments);
    pairs_close(&state->pairs);
    opl_source_free(state->sources[0]);
    opl_source_free(state->sources[1]);
    workload_release(&state->work);
    free(state->coefficients);
    free(state->solution.multiplier);
    free(state->solution.bias);
    free(state);
}

static const bench_job reading = {"read", start, read_once, stop, 2};
static const bench_job planning = {"plan-fit", start, plan, stop, 0};
static const bench_job transforming = {"transform", start, transform, stop, 1};
static const bench_job summing = {"sums", start, sum, stop, 2};
static const bench_job solving = {"solve", start_with_moments, solve, stop, 0};

static void add_stages(bench_problem problem)
{
    bench_add("", &transforming, problem);
    bench_add("", &summing, problem);
    problem.samples = 8;
    bench_add("", &planning, problem);
    bench_add("", &solving, problem);
}

BENCH_CASES
{
    for (int grid = 0; grid < BENCH_GRIDS; grid++)
        for (int variant = 0; variant < 4; variant++) {
            bench_problem problem = bench_grids[grid];
            problem.modes = variant % 2 ? 12 : 0;
            problem.single = variant & 2;
            if (problem.modes == 0)
                bench_add("", &reading, problem);
            add_stages(problem);
        }
    add_stages((bench_problem){2, 128, 100, .channels = 3});
    bench_add("", &solving, (bench_problem){2, 128, 8, .reference = true});
    for (int extent = 1 << 7; extent <= 1 << 11; extent *= 2)
        bench_add_to_series("growth/transform/ref", (size_t)extent, &transforming,
                            (bench_problem){1, extent, 1, .reference = true});
    for (int extent = 1 << 7; extent <= 1 << 21; extent *= 4)
        bench_add_to_series("growth/transform/fast", (size_t)extent, &transforming,
                            (bench_problem){1, extent, .samples = 1});
    bench_add("guard/", &transforming, (bench_problem){2, 128, 16, .modes = 0});
    bench_add("guard/", &solving, (bench_problem){2, 64, 8, .channels = 3});
}
