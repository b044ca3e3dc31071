#include "train/batches.h"
#include "support/memory.h"
#include "support/random.h"
#include <stdlib.h>

opl_status network_batches_create(const network_examples *examples, size_t size, uint64_t seed,
                                  network_batches *batches)
{
    size_t rows = (examples->samples - examples->held_out) * examples->copies;
    *batches = (network_batches){examples, seed, size, (rows + size - 1) / size, .training_rows = rows};
    ALLOCATE(batches->shuffled, rows);
    ALLOCATE(batches->rows, size);
    return OPL_OK;
}

void network_batches_release(network_batches *batches)
{
    free(batches->shuffled);
    free(batches->rows);
}

/* `place` counts rows in the examples' shuffled order of samples. */
static void take_if_own(network_batches *batches, size_t place, fast_batch *batch)
{
    const network_examples *examples = batches->examples;
    size_t row = examples->order[place / examples->copies] * examples->copies + place % examples->copies;
    if (row < examples->first_row || row - examples->first_row >= examples->rows)
        return;
    batches->rows[batch->count++] = row - examples->first_row;
}

size_t network_training_batch(network_batches *batches, size_t step, fast_batch *batch)
{
    size_t first = step % batches->per_epoch * batches->size;
    if (first == 0) {
        random_stream stream = random_start(batches->seed, "network epoch", step / batches->per_epoch);
        random_permutation(&stream, batches->training_rows, batches->shuffled);
    }
    size_t count = size_min(batches->size, batches->training_rows - first);
    size_t skipped = batches->examples->held_out * batches->examples->copies;
    /* The rows of a short last batch weigh no more than the others. */
    *batch = (fast_batch){.rows = batches->rows, .share = 1 / (float)batches->size};
    for (size_t i = first; i < first + count; i++)
        take_if_own(batches, skipped + batches->shuffled[i], batch);
    return count;
}

fast_batch network_validation_batch(network_batches *batches, size_t first)
{
    size_t end = size_min(first + batches->size, batches->examples->held_out * batches->examples->copies);
    fast_batch batch = {.rows = batches->rows};
    for (size_t place = first; place < end; place++)
        take_if_own(batches, place, &batch);
    return batch;
}
