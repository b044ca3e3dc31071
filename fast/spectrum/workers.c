#include "spectrum/workers.h"
#include "support/buffer.h"
#include <stdlib.h>
#include <string.h>

enum { VALUES_PER_TASK = 1 << 18 };

static void worker_release(pool_worker *worker)
{
    spectrum_release(&worker->input);
    spectrum_release(&worker->output);
    free(worker->planes);
}

/* A chunk is read before it is written, so a prediction can reuse its input's slab buffer, which is in the cache.
 * Not if a slab leaves part of a vector spare, because the inverse needs zeros there. */
static bool outputs_replace_inputs(const worker_pool *pool)
{
    const spectrum_plan *output = &pool->output;
    return output->inverse && pool->chunks.fft_order && pool->q <= pool->p &&
           output->reals == pool->input.reals && output->slab_points % output->reals->lanes == 0;
}

static bool add_worker(worker_pool *pool)
{
    pool_worker worker = {.planes =
                              buffer_zeroed(pool->p + pool->q, 2 * pool->chunks.length * sizeof(double))};
    if (!worker.planes || spectrum_create(&pool->input, NULL, &worker.input) != FAST_OK ||
        (pool->q > 0 && spectrum_create(&pool->output, outputs_replace_inputs(pool) ? &worker.input : NULL,
                                        &worker.output) != FAST_OK)) {
        worker_release(&worker);
        return false;
    }
    pool->workers[pool->created++] = worker;
    return true;
}

static fast_status prepare_plans(const fast_effort *effort, worker_pool *pool)
{
    fft_planning planning;
    pool->input.planning = pool->output.planning = &planning;
    fast_status status = fft_planning_begin(effort, &planning);
    if (status == FAST_OK)
        status = spectrum_plan_prepare(&pool->input);
    if (status == FAST_OK && pool->q > 0)
        status = spectrum_plan_prepare(&pool->output);
    fast_status saved = fft_planning_end(&planning);
    pool->input.planning = pool->output.planning = NULL;
    return status == FAST_OK ? saved : status;
}

fast_status pool_create(const fast_grid *input, const fast_grid *output, bool inverse_output,
                        const int *modes, const fast_effort *effort, worker_pool *pool)
{
    const fast_grid *other = output ? output : input;
    spectrum_plan chosen = spectrum_plan_choose(input, other, inverse_output, modes);
    pool->p = (size_t)input->channels;
    pool->q = output ? (size_t)output->channels : 0;
    pool->kernels = chosen.kernels->planes;
    pool->threads = (size_t)effort->threads;
    pool->workers = buffer_create(pool->threads, sizeof(pool_worker));
    /* Direct sums on the second of two axes fill each vector from the slabs of one chunk, and have no FFT order. */
    size_t fewest_slabs = chosen.sums_other_axes && input->axes == 2 ? chosen.kernels->floats->lanes : 1;
    bool one_grid = memcmp(input->extents, other->extents, (size_t)input->axes * sizeof(int)) == 0;
    const int *extents = one_grid && !chosen.sums_other_axes ? input->extents : NULL;
    if (!pool->workers ||
        !chunks_of(input->axes, modes, chosen.method->last_leads, fewest_slabs, extents, &pool->chunks))
        return FAST_NO_MEMORY;
    chosen.chunks = pool->chunks;
    pool->input = pool->output = chosen;
    pool->input.grid = *input;
    pool->output.grid = *other;
    pool->output.inverse = inverse_output;
    fast_status status = prepare_plans(effort, pool);
    return status == FAST_OK && !add_worker(pool) ? FAST_NO_MEMORY : status;
}

void pool_release(worker_pool *pool)
{
    for (size_t i = 0; i < pool->created; i++)
        worker_release(&pool->workers[i]);
    free(pool->workers);
    free(pool->chunks.first_slab);
    spectrum_plan_release(&pool->input);
    spectrum_plan_release(&pool->output);
}

size_t pool_task_samples(const worker_pool *pool)
{
    return divide_up(VALUES_PER_TASK, pool->p * pool->input.points + pool->q * pool->output.points);
}

void *pool_prefetch_target(const worker_pool *pool, const fast_fields *other, size_t sample)
{
    const spectrum_plan *a = &pool->input, *b = &pool->output;
    bool alike = a->lead == b->lead && a->slab_points == b->slab_points && a->reals == b->reals;
    return alike && other && sample < other->count ? other->samples[sample] : NULL;
}

bool pool_skips_planes(const worker_pool *pool, size_t chunk)
{
    return chunk > 0 && chunk < pool->chunks.count && pool->chunks.fft_order && pool->p == 1 &&
           pool->q == 1 && pool->input.reals == pool->output.reals && !pool->input.factors &&
           !pool->output.factors;
}

void pool_activate(worker_pool *pool, size_t tasks)
{
    size_t wanted = size_max(size_min(tasks, pool->threads), 1);
    while (pool->created < wanted && add_worker(pool))
        continue;
    pool->active = (int)size_min(wanted, pool->created);
}
