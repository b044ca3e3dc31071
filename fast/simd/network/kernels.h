/* A network's inner loops: on BLAS for any processor, and in registers for AVX2 and AVX-512, where a batch is
 * too small to repay the copies that BLAS makes of its operands.
 *
 * Everything is rows of LANES floats, padded with zero rows to whole *tiles* of LANES rows.
 *   A *slab* holds LANES samples:          [unit][sample]
 *   A *panel* holds LANES output units:    [input unit][output unit], then a row of biases
 * These are not the slabs and panels of the Fourier transforms. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 16, TILE = LANES * LANES };

static inline size_t tiles_for(size_t units)
{
    return (units + LANES - 1) / LANES;
}

static inline size_t panel_floats(size_t inputs)
{
    return tiles_for(inputs) * TILE + LANES;
}

/* One layer, over a run of slabs. */
typedef struct {
    size_t inputs, outputs;
    size_t slabs, step;   /* how many, and the floats from one to the next */
    const float *panels;  /* its parameters */
    float *below, *above; /* the values of its inputs and of its outputs */
    float *to_below;      /* the loss's derivatives by its inputs, before their ReLU */
    float *from_above;    /* the same, by its outputs */
    bool rectifies, follows_relu;
} layer_slabs;

/* AdamW's state for some parameters. */
typedef struct {
    float *values, *means, *squares;
    float *limits; /* of each value's size; NULL for none */
} adamw_state;

/* mean = mean_memory mean + g;  square = square_memory square + g^2 + floor;
 * value = shrink value - rate mean / sqrt(square) */
typedef struct {
    float mean_memory, square_memory, floor, shrink, rate;
} adamw_step;

typedef struct network_kernels {
    void (*forward)(const layer_slabs *layer);
    /* Fills to_below. */
    void (*backward)(const layer_slabs *layer);
    /* `gradient` needs the tiles of from_above transposed. */
    void (*transpose_tiles)(float *tiles, size_t count);
    /* One panel's gradient, summed over the slabs. `to_prefetch` is its state, which `adamw` needs next. */
    void (*gradient)(const layer_slabs *layer, size_t panel, const adamw_state *to_prefetch, float *gradient);
    void (*adamw)(size_t count, const float *gradient, const adamw_step *step, const adamw_state *state);
    /* For one sample: sums[o] += values[k] rows[k][o], over `count` rows of `length` weights. */
    void (*add_rows)(size_t count, const float *const *rows, const double *values, size_t length,
                     double *sums);
    /* Its transpose: sums[k] = the sum over o of rows[k][o] values[o]. */
    void (*dot_rows)(size_t count, const float *const *rows, const double *values, size_t length,
                     double *sums);
    /* The same two for consecutive rows of doubles. NULL if it calls BLAS. */
    void (*add_matrix)(size_t count, const double *matrix, const double *values, size_t length, double *sums);
    void (*dot_matrix)(size_t count, const double *matrix, const double *values, size_t length, double *sums);
    bool calls_blas;
} network_kernels;
