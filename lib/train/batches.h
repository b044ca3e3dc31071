/* The order in which rows are trained on. It is drawn for all ranks' rows, and each rank takes its own from
 * every batch, so that the number of ranks changes only the rounding. */
#ifndef TRAIN_BATCHES_H
#define TRAIN_BATCHES_H

#include "kinds/coded/maps/network/examples.h"

typedef struct {
    const network_examples *examples;
    uint64_t seed;
    size_t size, per_epoch; /* rows in a batch, and batches */
    size_t training_rows, *shuffled;
    size_t *rows;
} network_batches;

/* Start them zeroed; they are safe to release even if this fails. */
opl_status network_batches_create(const network_examples *examples, size_t size, uint64_t seed,
                                  network_batches *batches);
void network_batches_release(network_batches *batches);

/* This rank's part of a step's batch; steps must come in order. Returns the rows of all ranks in it. */
size_t network_training_batch(network_batches *batches, size_t step, fast_batch *batch);

/* This rank's part of the batch of held-out rows that starts at `first`. */
fast_batch network_validation_batch(network_batches *batches, size_t first);

#endif
