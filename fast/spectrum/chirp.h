/* The transform of a row of complex numbers as a convolution with a chirp (Bluestein's method). It takes two FFTs at a
 * length that suits FFTW, which is the faster way if the row's own length has a large prime factor. */
#pragma once

#include "simd/kernels.h"
#include "spectrum/fft.h"

typedef struct {
    const real_kernels *reals;
    size_t length, padded;
    fft forward, backward;
    void *chirp, *filter; /* exp(-+ i pi j^2 / length), and the transform of its conjugate */
} chirp_plan;

size_t chirp_padded_length(size_t length);
size_t chirp_scratch_bytes(const chirp_plan *plan);

/* It is safe to release even if this fails. */
fast_status chirp_create(fft_planning *planning, const real_kernels *reals, size_t length, bool inverse,
                         chirp_plan *plan);
void chirp_run(const chirp_plan *plan, const void *from, void *scratch, void *to);
void chirp_release(chirp_plan *plan);
