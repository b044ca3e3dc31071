/* FFTW's plans, in either precision. */
#ifndef FAST_SPECTRUM_FFT_H
#define FAST_SPECTRUM_FFT_H

#include "fields.h"
#include <fftw3.h>

/* `batch.n` transforms over `rank` axes. Strides count reals on a real side, else complex numbers. */
typedef struct {
    const char *wisdom; /* as in fast_effort */
    bool single, inverse;
    bool real; /* from reals, or to them if inverse */
    int rank;
    fftw_iodim64 axes[FAST_MAX_AXES], batch;
} fft_problem;

typedef struct {
    fft_problem problem;
    void *plan;
} fft;

/* The plan runs between any two buffers (buffer.h) of at most `bytes`. Only an inverse real one spoils `from`. */
fast_status fft_create(const fft_problem *problem, size_t bytes, fft *transform);
void fft_run(const fft *transform, void *from, void *to);
void fft_release(fft *transform);

#endif
