/* The plans for a job's input and output side, and the buffers of each thread that works on it. */
#pragma once

#include "spectrum/spectrum.h"

typedef struct {
    spectrum input, output;
    double *planes; /* a chunk's complex plane for each input channel, then for each output channel */
} pool_worker;

typedef struct {
    mode_chunks chunks;
    spectrum_plan input, output;
    size_t p, q; /* input and output channels; q is 0 for a job with one side */
    const plane_kernels *kernels;
    size_t threads, created; /* the most workers allowed, and how many there are */
    int active;              /* how many workers the present tasks may use */
    pool_worker *workers;
} worker_pool;

/* `output` is NULL for a job with one side. Start the pool zeroed; it is safe to release even if this fails. */
fast_status pool_create(const fast_grid *input, const fast_grid *output, bool inverse_output,
                        const int *modes, const fast_effort *effort, worker_pool *pool);
void pool_release(worker_pool *pool);

/* The fewest samples that are worth handing to a thread. */
size_t pool_task_samples(const worker_pool *pool);

/* The `other` side's sample, to prefetch. NULL if there is none, or if the sides differ in size or type. */
void *pool_prefetch_target(const worker_pool *pool, const fast_fields *other, size_t sample);

/* Whether a kernel can work on this chunk as the FFT leaves it, without converting it to planes. That takes FFT
 * order, one channel a side, one precision and no factors, and is never so for chunk 0, which holds the mean. */
bool pool_skips_planes(const worker_pool *pool, size_t chunk);

/* Creates the workers that this many tasks need, and sets `active`: at least 1, and lower if memory is short. */
void pool_activate(worker_pool *pool, size_t tasks);
