/* The statistics of moments.h, laid out by chunk (spectrum/chunks.h) to be updated while a chunk is in the cache. */
#pragma once

#include "../spectrum/workers.h"

typedef struct {
    const worker_pool *pool;
    bool centered;
    size_t samples;
    double *planes;            /* for each chunk: the products, then the means if centred */
    double *energy, *variance; /* [p + q] */
} chunk_moments;

/* Starts with no samples. It is safe to release even if this fails. */
fast_status chunk_moments_create(const worker_pool *pool, bool centered, chunk_moments *sums);
void chunk_moments_release(chunk_moments *sums);

/* Adds the input and output that the worker has just analysed. False if an energy is not finite. */
bool chunk_moments_add(chunk_moments *sums, pool_worker *worker);

/* Each of these leaves `from` empty. */
void chunk_moments_merge(chunk_moments *from, chunk_moments *into);
void chunk_moments_export(chunk_moments *from, fast_moments *moments);
