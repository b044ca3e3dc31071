#include "studies/experiments/trial.h"
#include "oplearn/predict.h"
#include "support/random.h"
#include <stdlib.h>

opl_status trial_request(const char *problem, int axes, int grid, uint64_t seed, size_t number,
                         problem_request *request)
{
    random_stream seeds = random_start(seed, "run", number);
    TRY(problem_request_of(problem, &(opl_per_axis){axes, {grid, grid, grid, grid}}, random_bits(&seeds),
                           request));
    return problem_set(request, "operator-seed", (double)(random_bits(&seeds) >> 11));
}

opl_status trial_open(trial *t, const problem_request *request, double bound, trial_progress *progress)
{
    *t = (trial){.progress = progress, .fitting = *progress->options};
    t->fitting.progress = NULL;
    t->fitting.warning = NULL; /* a curve starts from very few samples on purpose */
    t->fitting.bound = bound;
    return sampler_open(&t->samples, request, t->fitting.threads);
}

void trial_close(trial *t)
{
    sampler_close(&t->samples);
    for (size_t i = 0; i < t->fit_count; i++)
        opl_accumulator_free(t->fits[i]);
    for (size_t i = 0; i < t->model_count; i++)
        opl_model_free(t->models[i]);
}

opl_status trial_add_fit(trial *t, int grid, int modes)
{
    opl_options options = t->fitting;
    options.modes = (opl_per_axis){1, {modes}};
    t->steps[t->fit_count] = (size_t)(t->samples.request.shape.extents[0] / grid);
    return opl_accumulator_create(&options, &t->fits[t->fit_count++]);
}

/* Draws the next batch, which stops at sample `end`. */
static opl_status draw_batch(trial *t, size_t end)
{
    size_t count = size_min(sampler_batch_size(&t->samples), end - t->drawn);
    TRY(sampler_draw(&t->samples, t->drawn, count, DRAW_BOTH));
    t->drawn += count;
    t->progress->done += count;
    return progress_report(t->progress->options, t->progress->stage, t->progress->done, t->progress->total);
}

static opl_view subsampled(opl_view fields, size_t step)
{
    for (int a = 1; a < fields.rank; a++) {
        fields.extents[a] /= step;
        fields.strides[a] *= (ptrdiff_t)step;
    }
    return fields;
}

opl_status trial_train(trial *t, size_t samples)
{
    while (t->drawn < samples) {
        TRY(draw_batch(t, samples));
        for (size_t i = 0; i < t->fit_count; i++) {
            opl_view inputs = subsampled(t->samples.inputs, t->steps[i]);
            opl_view outputs = subsampled(t->samples.outputs, t->steps[i]);
            TRY(opl_accumulator_add(t->fits[i], &inputs, &outputs));
        }
    }
    for (size_t i = 0; i < t->fit_count; i++)
        TRY(opl_accumulator_solve(t->fits[i], NULL, &t->models[t->model_count++]));
    return OPL_OK;
}

typedef struct {
    sampler clean; /* the same samples without their noise */
    opl_plan *plans[MAX_TRIAL_MODELS];
    double *predictions, *shares; /* shares[i] is the weight of sample i of a batch in the means */
} tester;

static double squared_distance(const double *a, const double *b, size_t count)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++) {
        double difference = a[i] - (b ? b[i] : 0);
        sum += difference * difference;
    }
    return sum;
}

static void add_distances(const tester *bench, const opl_view *from, const opl_view *to, double *total)
{
    size_t points = shape_points(&bench->clean.request.shape);
    for (size_t i = 0; i < from->extents[0]; i++)
        *total += bench->shares[i] * squared_distance((const double *)from->data + i * points,
                                                      (const double *)to->data + i * points, points);
}

static opl_status test_batch(trial *t, tester *bench, size_t samples, trial_errors *errors)
{
    const opl_view *noisy = &t->samples.outputs, *clean = &bench->clean.outputs;
    size_t count = noisy->extents[0], points = shape_points(&t->samples.request.shape);
    TRY(sampler_draw(&bench->clean, t->drawn - count, count, DRAW_OUTPUTS));
    for (size_t i = 0; i < count; i++)
        bench->shares[i] =
            1 / ((double)samples * squared_distance((const double *)noisy->data + i * points, NULL, points));
    add_distances(bench, clean, noisy, &errors->floor);
    opl_view predicted =
        problem_view(&t->samples.request, DRAW_OUTPUTS, bench->predictions, OPL_FLOAT64, count);
    for (size_t m = 0; m < t->model_count; m++) {
        if (!bench->plans[m])
            TRY(opl_plan_create(t->models[m], &t->samples.inputs, &predicted, &t->fitting, &bench->plans[m]));
        TRY(opl_plan_predict(bench->plans[m], &t->samples.inputs, &predicted));
        add_distances(bench, &predicted, noisy, &errors->test[m]);
        add_distances(bench, &predicted, clean, &errors->excess[m]);
    }
    return OPL_OK;
}

static void tester_close(tester *bench)
{
    sampler_close(&bench->clean);
    for (size_t m = 0; m < MAX_TRIAL_MODELS; m++)
        opl_plan_free(bench->plans[m]);
    free(bench->predictions);
    free(bench->shares);
}

opl_status trial_test(trial *t, size_t samples, trial_errors *errors)
{
    RELEASED_BY(tester_close) tester bench = {0};
    *errors = (trial_errors){0};
    problem_request noiseless = t->samples.request;
    TRY(problem_set(&noiseless, "noise", 0));
    TRY(sampler_open(&bench.clean, &noiseless, t->fitting.threads));
    size_t batch = sampler_batch_size(&t->samples);
    ALLOCATE(bench.predictions, batch * shape_points(&noiseless.shape));
    ALLOCATE(bench.shares, batch);
    for (size_t end = t->drawn + samples; t->drawn < end;) {
        TRY(draw_batch(t, end));
        TRY(test_batch(t, &bench, samples, errors));
    }
    return OPL_OK;
}
