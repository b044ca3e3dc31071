/* The plans of a job, and the scratch of each thread that works on it. */
#ifndef FAST_SPECTRUM_WORKERS_H
#define FAST_SPECTRUM_WORKERS_H

#include "spectrum/spectrum.h"

typedef struct {
    spectrum input, output;
    double *planes; /* a chunk's complex plane for each input channel, then for each output channel */
} pool_worker;

typedef struct {
    mode_chunks chunks;
    spectrum_plan input, output;
    size_t p, q;
    const plane_kernels *kernels;
    size_t threads, created;
    int active; /* on the present tasks */
    pool_worker *workers;
} worker_pool;

/* `output` is NULL for a job with one side. Start the crew zeroed; it is safe to release even if this fails. */
fast_status pool_create(const fast_grid *input, const fast_grid *output, bool inverse_output,
                        const int *modes, const fast_effort *effort, worker_pool *pool);
void pool_release(worker_pool *pool);

/* The fewest samples that are worth handing to a thread. */
size_t pool_task_samples(const worker_pool *pool);

/* A sample of the other side, if there is one and its memory can be prefetched as one side's is; else NULL. */
void *pool_prefetch_target(const worker_pool *pool, const fast_fields *other, size_t sample);

/* Whether a kernel can go straight from one side's raw chunk (spectrum.h) to the other's. */
bool pool_skips_planes(const worker_pool *pool, size_t chunk);

/* Readies workers for this many tasks, and sets `working`: at least 1, and fewer if memory is short. */
void pool_activate(worker_pool *pool, size_t tasks);

#endif
