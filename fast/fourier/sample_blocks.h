/* Samples are numbered as they arrive and cut into blocks of a size that only the problem decides. One thread sums
 * a block, and blocks join the total in order, so neither threads nor batches change any rounding. */
#pragma once

#include "../spectrum/workers.h"

/* Each thread has a *slot*: a worker of the pool, and a block's sums, which the job keeps. */
typedef struct {
    worker_pool *pool;
    size_t size, samples; /* of a block, and so far */
    void *job;
    /* Makes the slots for so many tasks, and returns how many there are, at least 1. */
    int (*activate)(void *job, size_t tasks);
    /* Adds the input and output that the slot's worker has just analysed. False if an energy is not finite. */
    bool (*add)(void *job, size_t slot);
    /* Adds the slot's block to the total, and leaves it empty. */
    void (*close)(void *job, size_t slot);
    /* Swaps the slot's block with slot 0's, which holds the unfinished one between batches. */
    void (*hold)(void *job, size_t slot);
} sample_blocks;

/* As fast_sums_add. */
fast_status sample_blocks_add(sample_blocks *blocks, const fast_fields *inputs, const fast_fields *outputs);
