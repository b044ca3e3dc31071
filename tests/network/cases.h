/* Random networks and examples, for the tests of the kernels. */
#pragma once

#include "fast/simd/tuning.h"
#include "kinds/coded/maps/network/stored.h"
#include "tests/support/testing.h"

enum { MOST_UNITS = 150, MOST_ROWS = 83 };

/* All the parameters lie in one run, layer by layer. */
typedef struct {
    fast_network network;
    float *values;
    size_t count;
} flat_network;

/* Zeroed; free its values. */
flat_network flat_network_of(const fast_network_shape *shape);

typedef struct {
    flat_network flat;
    bound_network bound; /* of `flat`, without scaling or clipping */
    double means[2][MOST_UNITS], scales[2][MOST_UNITS];
    float inputs[MOST_ROWS * MOST_UNITS], targets[MOST_ROWS * MOST_UNITS], weights[MOST_ROWS],
        gains[MOST_UNITS];
    size_t rows[MOST_ROWS];
    fast_examples examples;
    fast_batch batch;
} network_case;

/* Sizes on both sides of every vector width, up to `widest`. */
network_case *network_case_create(random_stream *numbers, size_t widest);
void network_case_free(network_case *c);

/* The sum of the batch's losses, by the reference. */
double reference_loss(const network_case *c);

fast_trainer *trainer_for(const network_case *c, float bound);

/* Forces the next instruction set that this processor runs; after the last, false. */
bool next_simd(void);
#define FOR_EACH_SIMD for (fast_forced.simd = FAST_SIMD_BEST; next_simd();)
