/* The reference keeps one ref_moments for each pair of channels on a mode. With p input and q output
 * channels, first come the p x p pairs of the Gram matrix, then the q x p of the cross matrix, then each
 * output with itself, as in spec/gathered.h. */
#pragma once

#include "fast/fourier/moments.h"
#include "ref/estimator_types.h"

/* Channels are numbered as in fast_moments.mean: the inputs, then the outputs. */
typedef struct {
    size_t x, y;
} channel_pair;

size_t ref_pair_count(size_t p, size_t q);
channel_pair ref_pair_channels(size_t p, size_t q, size_t pair);

/* Statistics that are not centred have no means, and load with zeros for them. */
ref_moments ref_pair_load(const fast_moments *moments, size_t mode, size_t pair);
void ref_pair_store_comoment(fast_moments *moments, size_t mode, size_t pair, ref_moments value);
/* A channel's mean comes from its pair with itself; for other pairs this does nothing. */
void ref_pair_store_mean(fast_moments *moments, size_t mode, size_t pair, ref_moments value);

static inline ref_complex ref_complex_of(double complex z)
{
    return (ref_complex){creal(z), cimag(z)};
}

static inline double complex complex_of_ref(ref_complex z)
{
    return __builtin_complex(z.re, z.im);
}
