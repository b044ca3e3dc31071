/* A multiplier and a bias, laid out to be applied a chunk at a time. */
#ifndef FAST_FOURIER_MAPPING_H
#define FAST_FOURIER_MAPPING_H

#include "../spectrum/workers.h"

/* [H][width] numbers, rearranged. The crew's first `planar_chunks` are planes, and the others raw. */
typedef struct {
    double *planes;    /* complex planes [chunk][width] */
    char *interleaved; /* [chunk][entry] in the grid's precision, divided by `unit` */
    double unit;
} mode_table;

typedef struct {
    const worker_pool *pool;
    size_t planar_chunks;
    mode_table multiplier, bias; /* the bias has no planes if there is none */
} mapping;

/* As in fast_predictor_create. Start it zeroed; it is safe to release even if this fails. */
fast_status mapping_create(const worker_pool *pool, const double complex *multiplier,
                           const double complex *bias, mapping *map);
void mapping_release(mapping *map);

/* From the complex planes of a plain chunk's inputs to those of its outputs. */
void mapping_apply(const mapping *map, size_t chunk, const double *inputs, double *outputs);
/* Reads any other chunk of the sample that the worker has analysed, and writes its prediction. */
void mapping_apply_interleaved(const mapping *map, size_t chunk, pool_worker *worker);

#endif
