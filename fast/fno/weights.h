/* A Fourier neural operator's weights, as one array of floats in the form that the kernels take. */
#pragma once

#include "../simd/fno/kernels.h"
#include "../support/fields.h"

enum { FAST_FNO_AXES = 3 };

typedef struct {
    int axes, modes[FAST_FNO_AXES];
    size_t features, width, depth, outputs;
} fast_fno_shape;

/* `count` matrices in a row, of `rows` x `columns`, each padded with zeros to `height` x `stride`. The last row of a
 * lone matrix is its biases; a layer's spectral matrices have none. */
typedef struct {
    size_t offset, count, rows, columns, height, stride;
} fno_block;

typedef enum {
    BLOCK_LIFT,
    BLOCK_HIDDEN,
    BLOCK_READOUT,
    BLOCK_INNER,
    BLOCK_GATE,
    BLOCK_OUTER,
    BLOCK_SPECTRAL
} fno_role;

typedef struct {
    fast_fno_shape shape;
    const fno_kernels *kernels;
    size_t stride, modes; /* the padded width, and how many modes a layer has */
    fno_block *blocks;    /* by role, then by layer */
    size_t block_count;
    size_t count, pointwise_count; /* of floats: all, and those before the spectral matrices */
    float *values;
    float *transposes; /* of each matrix, in its place; only for a backward pass */
} fast_fno;

/* How many modes a layer has: the zero mode, and one of each opposite pair. */
size_t fast_fno_mode_count(const fast_fno_shape *shape);

/* How many floats the weights take; SIZE_MAX if too many. */
size_t fast_fno_floats(const fast_fno_shape *shape);

/* With zero weights. It is safe to release even if this fails. */
fast_status fast_fno_create(const fast_fno_shape *shape, bool for_training, fast_fno *network);
void fast_fno_release(fast_fno *network);

/* The layer is 0 for the first three roles. */
static inline const fno_block *fno_block_of(const fast_fno *network, fno_role role, size_t layer)
{
    size_t first = role < BLOCK_INNER ? role : BLOCK_INNER + (role - BLOCK_INNER) * network->shape.depth;
    return &network->blocks[first + layer];
}

/* Copy every layer's matrices of a role, from and to an array without padding. */
void fast_fno_set(fast_fno *network, fno_role role, const float *matrices);
void fast_fno_get(const fast_fno *network, fno_role role, float *matrices);

/* Readies a network that was not made for training, and whose weights are set, for backward passes. */
fast_status fast_fno_add_transposes(fast_fno *network);

/* Of the block's one matrix that starts at float `at` of the network, and of all its matrices. */
void fno_update_transpose(const fast_fno *network, const fno_block *block, size_t at);
void fno_update_transposes(const fast_fno *network, const fno_block *block);
