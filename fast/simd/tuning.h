/* The choices that the fast path makes by itself, and a way for tests and benchmarks to force them. */
#pragma once

#include "../fourier/fourier.h"
#include "../support/caches.h"

typedef enum { FAST_SIMD_BEST, FAST_SIMD_PORTABLE, FAST_SIMD_AVX2, FAST_SIMD_AVX512 } fast_simd;

/* FFT is FFTW on every axis. MIXED is direct sums on the leading axis and DIRECT on all, wherever they can be used. */
typedef enum { FAST_PATH_BEST, FAST_PATH_FFT, FAST_PATH_MIXED, FAST_PATH_DIRECT } fast_path;

typedef struct {
    fast_simd simd; /* must be supported */
    fast_path path;
    cache_sizes caches; /* zeros for the processor's own */
} fast_tuning;

/* Applies to whatever this thread creates from now on. */
extern _Thread_local fast_tuning fast_forced;

/* How many axes of a transform on this grid would go by direct sums. */
int fast_summed_axes(const fast_grid *grid, const int *modes);

bool fast_simd_supported(fast_simd simd);
cache_sizes fast_caches(void);
