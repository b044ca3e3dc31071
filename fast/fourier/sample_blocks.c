#include "fourier/sample_blocks.h"
#include "support/sizes.h"
#include "support/threads.h"

static bool add_samples(const sample_blocks *blocks, size_t slot, const fast_fields *inputs,
                        const fast_fields *outputs, size_t first, size_t end)
{
    const worker_pool *pool = blocks->pool;
    pool_worker *worker = &pool->workers[slot];
    for (size_t sample = first; sample < end; sample++)
        if (!spectrum_analyse(&worker->input, inputs, sample, pool_prefetch_target(pool, outputs, sample)) ||
            !spectrum_analyse(&worker->output, outputs, sample,
                              pool_prefetch_target(pool, inputs, sample + 1)) ||
            !blocks->add(blocks->job, slot))
            return false;
    return true;
}

fast_status sample_blocks_add(sample_blocks *blocks, const fast_fields *inputs, const fast_fields *outputs)
{
    size_t begun = blocks->samples % blocks->size, tasks = divide_up(begun + inputs->count, blocks->size);
    size_t failures = 0, unfinished = 0, slots_taken = 1, slot = SIZE_MAX;
    /* Dynamic, because LLVM's runtime, which conda puts in GCC's place, runs an ordered static loop serially. */
#pragma omp parallel for num_threads(fast_threads(blocks->activate(blocks->job, tasks))) schedule(monotonic : dynamic, 1) ordered \
    firstprivate(slot) reduction(+ : failures)
    for (size_t task = 0; task < tasks; task++) {
        /* A thread keeps one slot. Task 0 goes on with the unfinished block, in slot 0. */
        if (slot == SIZE_MAX)
            slot = task == 0 ? 0 : __atomic_fetch_add(&slots_taken, 1, __ATOMIC_RELAXED);
        size_t first = task == 0 ? 0 : task * blocks->size - begun, end = (task + 1) * blocks->size - begun;
        if (failures == 0)
            failures = !add_samples(blocks, slot, inputs, outputs, first, size_min(end, inputs->count));
#pragma omp ordered
        if (failures == 0 && end <= inputs->count)
            blocks->close(blocks->job, slot);
        else
            unfinished = slot;
    }
    blocks->hold(blocks->job, unfinished);
    blocks->samples += inputs->count;
    return failures == 0 ? FAST_OK : FAST_NOT_FINITE;
}
