/* Samples are numbered as they arrive and cut into blocks of a size that only the problem decides. One thread
 * tallies a block, and blocks join the total in order, so neither threads nor batches change any rounding. */
#include "fourier/chunk_moments.h"
#include "support/buffer.h"
#include <stdint.h>
#include <stdlib.h>

/* With every mode kept, merging a block costs about as much as tallying a sample. */
enum { BLOCK_WITH_ALL_MODES = 16 };

struct fast_sums {
    crew team;
    size_t block, samples;
    tally total;
    tally *blocks; /* one for each worker; between batches, the first holds the unfinished block */
    size_t block_count;
};

static size_t block_size(const crew *team)
{
    size_t points = team->input.lead * team->input.across + team->output.lead * team->output.across;
    size_t block = divide_up(team->chunks.half * 4 * BLOCK_WITH_ALL_MODES, points);
    return block > crew_grain(team) ? block : crew_grain(team);
}

/* Returns how many threads have both scratch and a tally. */
static int hire(fast_sums *sums, size_t tasks)
{
    crew_hire(&sums->team, tasks);
    size_t workers = (size_t)sums->team.working;
    for (; sums->block_count < workers; sums->block_count++) {
        tally *block = &sums->blocks[sums->block_count];
        if (tally_create(&sums->team, sums->total.centered, block) != FAST_OK) {
            tally_release(block);
            break;
        }
    }
    return (int)size_min(workers, sums->block_count);
}

static fast_status prepare(fast_sums *sums, bool centered)
{
    sums->block = block_size(&sums->team);
    sums->blocks = buffer_create(sums->team.threads, sizeof(tally));
    if (!sums->blocks || tally_create(&sums->team, centered, &sums->total) != FAST_OK)
        return FAST_NO_MEMORY;
    return hire(sums, 1) == 1 ? FAST_OK : FAST_NO_MEMORY;
}

fast_status fast_sums_create(const fast_grid *input, const fast_grid *output, const int *modes, bool centered,
                             const fast_effort *effort, fast_sums **sums)
{
    fast_sums *made = buffer_zeroed(1, sizeof *made);
    fast_status status =
        made ? crew_create(input, output, false, modes, effort, &made->team) : FAST_NO_MEMORY;
    if (status == FAST_OK)
        status = prepare(made, centered);
    if (status == FAST_OK)
        *sums = made;
    else
        fast_sums_free(made);
    return status;
}

static bool tally_samples(tally *block, worker *hand, const fast_fields *inputs, const fast_fields *outputs,
                          size_t first, size_t end)
{
    for (size_t sample = first; sample < end; sample++)
        if (!spectrum_analyse(&hand->input, inputs, sample, crew_then(block->team, outputs, sample)) ||
            !spectrum_analyse(&hand->output, outputs, sample, crew_then(block->team, inputs, sample + 1)) ||
            !tally_add(block, hand))
            return false;
    return true;
}

fast_status fast_sums_add(fast_sums *sums, const fast_fields *inputs, const fast_fields *outputs)
{
    size_t begun = sums->samples % sums->block, tasks = divide_up(begun + inputs->count, sums->block);
    size_t failures = 0, unfinished = 0, seats_taken = 1, seat = SIZE_MAX;
    /* Dynamic, because LLVM's runtime, which conda puts in GCC's place, runs an ordered static loop serially. */
#pragma omp parallel for num_threads(hire(sums, tasks)) schedule(monotonic : dynamic, 1) ordered firstprivate(seat) \
    reduction(+ : failures)
    for (size_t task = 0; task < tasks; task++) {
        /* A thread keeps one tally and scratch. The first task goes on with the unfinished block, in seat 0. */
        if (seat == SIZE_MAX)
            seat = task == 0 ? 0 : __atomic_fetch_add(&seats_taken, 1, __ATOMIC_RELAXED);
        size_t first = task == 0 ? 0 : task * sums->block - begun;
        size_t end = size_min((task + 1) * sums->block - begun, inputs->count);
        tally *block = &sums->blocks[seat];
        if (failures == 0)
            failures = !tally_samples(block, &sums->team.workers[seat], inputs, outputs, first, end);
#pragma omp ordered
        if (block->samples == sums->block)
            tally_merge(block, &sums->total);
        else
            unfinished = seat;
    }
    tally first = sums->blocks[0];
    sums->blocks[0] = sums->blocks[unfinished];
    sums->blocks[unfinished] = first;
    sums->samples += inputs->count;
    return failures == 0 ? FAST_OK : FAST_NOT_FINITE;
}

void fast_sums_take(fast_sums *sums, fast_moments *moments)
{
    tally_merge(&sums->blocks[0], &sums->total);
    tally_export(&sums->total, moments);
    sums->samples = 0;
}

void fast_sums_free(fast_sums *sums)
{
    if (!sums)
        return;
    for (size_t i = 0; i < sums->block_count; i++)
        tally_release(&sums->blocks[i]);
    free(sums->blocks);
    tally_release(&sums->total);
    crew_release(&sums->team);
    free(sums);
}
