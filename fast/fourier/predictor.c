#include "fourier/mapping.h"
#include "fourier/reversal.h"
#include "support/buffer.h"
#include "support/threads.h"
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* The most memory to spend on a batch's coefficients. */
enum { STASH_BYTES = 16 << 20 };

struct fast_predictor {
    worker_pool pool;
    mapping map;
    double *stash; /* complex planes [sample][chunk][p] */
    size_t stash_samples;
    double safe_energy; /* an input channel's mean square up to which no prediction can overflow */
    bool unsafe;        /* the last run had an input beyond that */
    predictor_recipe recipe;
    fast_predictor *reversed; /* NULL until column-major fields come */
    void *reversed_numbers;
};

static double sum_of_sizes(const double complex *numbers, size_t count)
{
    const double *parts = (const double *)numbers;
    double sum = 0;
#pragma omp simd simdlen(8) reduction(+ : sum)
    for (size_t i = 0; i < 2 * count; i++)
        sum += fabs(parts[i]);
    return sum;
}

/* No coefficient exceeds its field's root mean square, and a value is a sum of coefficients and their conjugates. The
 * limit is so far below the largest float that neither rounding nor any step on the way gets there. */
static double find_safe_energy(const worker_pool *pool, const double complex *multiplier,
                               const double complex *bias)
{
    const double limit = 1e30;
    size_t count = pool->chunks.half * pool->q;
    if (bias && sum_of_sizes(bias, count) > limit)
        return -1;
    double largest_input = fmin(limit / sum_of_sizes(multiplier, count * pool->p), limit);
    return largest_input * largest_input;
}

fast_status fast_predictor_create(const fast_grid *input, const fast_grid *output, const int *modes,
                                  const double complex *multiplier, const double complex *bias,
                                  const fast_effort *effort, fast_predictor **predictor)
{
    fast_predictor *made = buffer_zeroed(1, sizeof *made);
    fast_status status = made ? pool_create(input, output, true, modes, effort, &made->pool) : FAST_NO_MEMORY;
    if (status == FAST_OK)
        status = mapping_create(&made->pool, multiplier, bias, &made->map);
    if (status != FAST_OK) {
        fast_predictor_free(made);
        return status;
    }
    made->recipe = (predictor_recipe){*input, *output, {0}, multiplier, bias, *effort};
    made->recipe.effort.wisdom = NULL; /* the name need not outlive this call */
    memcpy(made->recipe.modes, modes, (size_t)input->axes * sizeof *modes);
    made->safe_energy = find_safe_energy(&made->pool, multiplier, bias);
    *predictor = made;
    return FAST_OK;
}

static size_t input_doubles(const worker_pool *pool)
{
    return pool->p * 2 * pool->chunks.length;
}

static bool has_few_modes(const worker_pool *pool)
{
    return 8 * pool->chunks.half <= pool->input.points;
}

/* Nothing may be written until every input is known to be finite. With few modes, keeping the batch's coefficients
 * in the *stash* meanwhile saves reading it twice. */
static bool reserve_stash(fast_predictor *predictor, size_t samples)
{
    const worker_pool *pool = &predictor->pool;
    size_t bytes = pool->chunks.count * input_doubles(pool) * sizeof(double);
    if (!has_few_modes(pool) || predictor->map.planar_chunks < pool->chunks.count ||
        samples > STASH_BYTES / bytes)
        return false;
    if (samples > predictor->stash_samples) {
        free(predictor->stash);
        predictor->stash = buffer_create(samples, bytes);
        predictor->stash_samples = predictor->stash ? samples : 0;
    }
    return predictor->stash != NULL;
}

static double *stash_of(const fast_predictor *predictor, size_t sample, size_t chunk)
{
    return predictor->stash +
           (sample * predictor->pool.chunks.count + chunk) * input_doubles(&predictor->pool);
}

static bool analyse_sample(fast_predictor *predictor, pool_worker *worker, const fast_fields *inputs,
                           size_t sample, void *next_field)
{
    if (!spectrum_analyse(&worker->input, inputs, sample, next_field))
        return false;
    for (size_t channel = 0; channel < predictor->pool.p; channel++)
        if (!(worker->input.channels[channel].energy < predictor->safe_energy))
            __atomic_store_n(&predictor->unsafe, true, __ATOMIC_RELAXED);
    return true;
}

static bool stash_sample(fast_predictor *predictor, pool_worker *worker, const fast_fields *inputs,
                         size_t sample)
{
    if (!analyse_sample(predictor, worker, inputs, sample, NULL))
        return false;
    for (size_t chunk = 0; chunk < predictor->pool.chunks.count; chunk++)
        spectrum_read(&worker->input, chunk, stash_of(predictor, sample, chunk));
    return true;
}

/* From the stash if `inputs` is NULL. False, with nothing written, if an input value is not finite. */
static bool predict_sample(fast_predictor *predictor, pool_worker *worker, const fast_fields *inputs,
                           const fast_fields *predictions, size_t sample)
{
    const worker_pool *pool = &predictor->pool;
    double *outputs = worker->planes + input_doubles(pool);
    if (inputs &&
        !analyse_sample(predictor, worker, inputs, sample, pool_prefetch_target(pool, predictions, sample)))
        return false;
    for (size_t chunk = 0; chunk < predictor->map.planar_chunks; chunk++) {
        if (inputs)
            spectrum_read(&worker->input, chunk, worker->planes);
        mapping_apply(&predictor->map, chunk, inputs ? worker->planes : stash_of(predictor, sample, chunk),
                      outputs);
        spectrum_write(&worker->output, chunk, outputs);
    }
    for (size_t chunk = predictor->map.planar_chunks; chunk < pool->chunks.count; chunk++)
        mapping_apply_interleaved(&predictor->map, chunk, worker);
    spectrum_synthesise(&worker->output, predictions, sample, pool_prefetch_target(pool, inputs, sample + 1));
    return true;
}

static bool sample_is_finite(const worker_pool *pool, const fast_fields *fields, size_t sample)
{
    for (size_t channel = 0; channel < pool->p; channel++) {
        field_view field = field_of(&pool->input, fields, sample, channel, NULL);
        if (!field_is_finite(&pool->input, &field))
            return false;
    }
    return true;
}

static bool inputs_are_finite(fast_predictor *predictor, const fast_fields *inputs, bool stashing)
{
    worker_pool *pool = &predictor->pool;
    size_t failures = 0;
#pragma omp parallel for num_threads(fast_threads(pool->active)) schedule(dynamic, pool_task_samples(pool)) reduction(+ : failures)
    for (size_t sample = 0; sample < inputs->count; sample++)
        failures += stashing ? !stash_sample(predictor, &pool->workers[omp_get_thread_num()], inputs, sample)
                             : !sample_is_finite(pool, inputs, sample);
    return failures == 0;
}

static fast_status predict_batch(fast_predictor *predictor, const fast_fields *inputs,
                                 const fast_fields *predictions)
{
    worker_pool *pool = &predictor->pool;
    predictor->unsafe = false;
    if (inputs->count == 1)
        return predict_sample(predictor, pool->workers, inputs, predictions, 0) ? FAST_OK : FAST_NOT_FINITE;
    pool_activate(pool, inputs->count / pool_task_samples(pool));
    bool checks_first = !predictor->recipe.effort.scratch_predictions;
    bool stashed = checks_first && reserve_stash(predictor, inputs->count);
    if (checks_first && !inputs_are_finite(predictor, inputs, stashed))
        return FAST_NOT_FINITE;
    size_t failures = 0;
#pragma omp parallel for num_threads(fast_threads(pool->active)) schedule(dynamic, pool_task_samples(pool)) reduction(+ : failures)
    for (size_t sample = 0; sample < inputs->count; sample++)
        failures += !predict_sample(predictor, &pool->workers[omp_get_thread_num()], stashed ? NULL : inputs,
                                    predictions, sample);
    return failures == 0 ? FAST_OK : FAST_NOT_FINITE;
}

static fast_status create_reversed(fast_predictor *predictor)
{
    predictor_recipe recipe;
    free(predictor->reversed_numbers); /* of an attempt that failed */
    predictor->reversed_numbers = reverse_recipe(&predictor->recipe, predictor->pool.chunks.half, &recipe);
    if (!predictor->reversed_numbers)
        return FAST_NO_MEMORY;
    return fast_predictor_create(&recipe.input, &recipe.output, recipe.modes, recipe.multiplier, recipe.bias,
                                 &recipe.effort, &predictor->reversed);
}

/* With few modes, transposing the fields would cost as much as the rest, and a second predictor is small. With many, it
 * is the other way round. */
fast_status fast_predictor_run(fast_predictor *predictor, const fast_fields *inputs,
                               const fast_fields *predictions)
{
    const fast_grid *input = &predictor->recipe.input, *output = &predictor->recipe.output;
    if (!has_few_modes(&predictor->pool) || !is_column_major(input, inputs) ||
        !is_column_major(output, predictions))
        return predict_batch(predictor, inputs, predictions);
    fast_status status = predictor->reversed ? FAST_OK : create_reversed(predictor);
    if (status != FAST_OK)
        return status;
    fast_fields from = reversed_fields(input, inputs), to = reversed_fields(output, predictions);
    status = predict_batch(predictor->reversed, &from, &to);
    predictor->unsafe = predictor->reversed->unsafe;
    return status;
}

bool fast_predictor_stayed_small(const fast_predictor *predictor)
{
    return !predictor->unsafe;
}

void fast_predictor_free(fast_predictor *predictor)
{
    if (!predictor)
        return;
    pool_release(&predictor->pool);
    mapping_release(&predictor->map);
    free(predictor->stash);
    fast_predictor_free(predictor->reversed);
    free(predictor->reversed_numbers);
    free(predictor);
}
