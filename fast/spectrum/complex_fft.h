/* The complex transforms of a few rows or slabs, by whichever use of FFTW is fastest. */
#pragma once

#include "spectrum/chirp.h"

typedef struct {
    const real_kernels *reals;
    bool inverse;
    int rank;
    size_t extents[FAST_MAX_AXES]; /* of each row or slab, whose numbers are adjacent */
    /* Each axis's K. Going back, the other modes must be zero. Going forward, they may be left out. */
    size_t modes[FAST_MAX_AXES];
    size_t count, from_pitch, to_pitch; /* the pitches count numbers, and keep each on a cache line's start */

    /* complex_fft_prepare sets the rest. */
    size_t at_once; /* how many a run of a pass takes */
    fft passes[2];  /* one, or two, or else the chirp */
    chirp_plan chirp;
    /* Unless it is 0, a pass skips the modes between a band at the start and one from here on. */
    size_t upper_band;
    size_t scratch_bytes; /* one thread's, which starts zeroed */
} complex_fft;

/* It is safe to release even if this fails. */
fast_status complex_fft_prepare(fft_planning *planning, complex_fft *transform);
/* Transforms at least the first `count`. */
void complex_fft_run(const complex_fft *transform, size_t count, void *from, void *scratch, void *to);
void complex_fft_release(complex_fft *transform);
