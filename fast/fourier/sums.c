/* A fit's running statistics, summed in the blocks of sample_blocks.h. */
#include "fourier/chunk_moments.h"
#include "fourier/sample_blocks.h"
#include "support/buffer.h"
#include <stdlib.h>

/* With every mode kept, merging a block costs about as much as adding a sample. */
enum { BLOCK_WITH_ALL_MODES = 16 };

struct fast_sums {
    worker_pool pool;
    sample_blocks order;
    chunk_moments total;
    chunk_moments *blocks; /* one for each worker */
    size_t block_count;
};

static size_t block_size(const worker_pool *pool)
{
    size_t points = pool->input.points + pool->output.points;
    return size_max(divide_up(pool->chunks.half * 4 * BLOCK_WITH_ALL_MODES, points), pool_task_samples(pool));
}

static int activate_workers(void *job, size_t tasks)
{
    fast_sums *sums = job;
    pool_activate(&sums->pool, tasks);
    size_t workers = (size_t)sums->pool.active;
    for (; sums->block_count < workers; sums->block_count++) {
        chunk_moments *block = &sums->blocks[sums->block_count];
        if (chunk_moments_create(&sums->pool, sums->total.centered, block) != FAST_OK) {
            chunk_moments_release(block);
            break;
        }
    }
    return (int)size_min(workers, sums->block_count);
}

static bool add_sample(void *job, size_t slot)
{
    fast_sums *sums = job;
    return chunk_moments_add(&sums->blocks[slot], &sums->pool.workers[slot]);
}

static void close_block(void *job, size_t slot)
{
    fast_sums *sums = job;
    chunk_moments_merge(&sums->blocks[slot], &sums->total);
}

static void hold_block(void *job, size_t slot)
{
    chunk_moments *blocks = ((fast_sums *)job)->blocks, first = blocks[0];
    blocks[0] = blocks[slot];
    blocks[slot] = first;
}

static fast_status prepare(fast_sums *sums, bool centered)
{
    sums->order = (sample_blocks){
        &sums->pool, block_size(&sums->pool), 0, sums, activate_workers, add_sample, close_block, hold_block};
    sums->blocks = buffer_create(sums->pool.threads, sizeof(chunk_moments));
    if (!sums->blocks || chunk_moments_create(&sums->pool, centered, &sums->total) != FAST_OK)
        return FAST_NO_MEMORY;
    return activate_workers(sums, 1) == 1 ? FAST_OK : FAST_NO_MEMORY;
}

fast_status fast_sums_create(const fast_grid *input, const fast_grid *output, const int *modes, bool centered,
                             const fast_effort *effort, fast_sums **sums)
{
    fast_sums *made = buffer_zeroed(1, sizeof *made);
    fast_status status =
        made ? pool_create(input, output, false, modes, effort, &made->pool) : FAST_NO_MEMORY;
    if (status == FAST_OK)
        status = prepare(made, centered);
    if (status == FAST_OK)
        *sums = made;
    else
        fast_sums_free(made);
    return status;
}

fast_status fast_sums_add(fast_sums *sums, const fast_fields *inputs, const fast_fields *outputs)
{
    return sample_blocks_add(&sums->order, inputs, outputs);
}

void fast_sums_take(fast_sums *sums, fast_moments *moments)
{
    chunk_moments_merge(&sums->blocks[0], &sums->total);
    chunk_moments_export(&sums->total, moments);
    sums->order.samples = 0;
}

void fast_sums_free(fast_sums *sums)
{
    if (!sums)
        return;
    for (size_t i = 0; i < sums->block_count; i++)
        chunk_moments_release(&sums->blocks[i]);
    free(sums->blocks);
    chunk_moments_release(&sums->total);
    pool_release(&sums->pool);
    free(sums);
}
