/* A multiplier and a bias, laid out to be applied a chunk (spectrum/chunks.h) at a time. */
#pragma once

#include "../spectrum/workers.h"

/* A multiplier or a bias, with `width` (q p, or q) complex numbers a mode, rearranged by chunk. */
typedef struct {
    double *planes;    /* complex planes [chunk][width], for the first planar_chunks */
    char *interleaved; /* [chunk][entry] for the others, in the grid's precision and divided by `unit` */
    double unit;
} mode_table;

typedef struct {
    const worker_pool *pool;
    size_t planar_chunks;        /* all of them, or just the first if pool_skips_planes */
    mode_table multiplier, bias; /* the bias has no planes if there is none */
} mapping;

/* As in fast_predictor_create. Start it zeroed; it is safe to release even if this fails. */
fast_status mapping_create(const worker_pool *pool, const double complex *multiplier,
                           const double complex *bias, mapping *map);
void mapping_release(mapping *map);

/* For one of the first planar_chunks: from the complex planes of its inputs to those of its outputs. */
void mapping_apply(const mapping *map, size_t chunk, const double *inputs, double *outputs);
/* For any other chunk: reads it from the sample that the worker has analysed, and writes its prediction. */
void mapping_apply_interleaved(const mapping *map, size_t chunk, pool_worker *worker);
