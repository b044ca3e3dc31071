/* FFTW's plans, in either precision. */
#pragma once

#include "spectrum/wisdom.h"
#include <fftw3.h>

/* `batch.n` transforms over `rank` axes. Strides count reals on a real side, else complex numbers. */
typedef struct {
    bool single, inverse;
    bool real; /* from reals, or to them if inverse */
    int rank;
    fftw_iodim64 axes[FAST_MAX_AXES], batch;
} fft_problem;

typedef struct {
    fft_problem problem;
    void *plan;
    bool borrowed; /* from an earlier one of the same session */
} fft;

/* A session of planning. It holds the planner's lock, so that a file of wisdom is read once for all its plans.
 * Those may share what they hold, so release them together. */
typedef struct {
    const fast_effort *effort;
    wisdom_stock before;
    bool measured;
    fft made[8]; /* the first plans, which a square grid or a second side asks for again */
    size_t made_count;
} fft_planning;

/* Call fft_planning_end even if fft_planning_begin fails. It saves any new wisdom. */
fast_status fft_planning_begin(const fast_effort *effort, fft_planning *planning);
fast_status fft_planning_end(fft_planning *planning);

/* The plan runs between any two buffers (buffer.h) of at most `bytes`. Only an inverse real one overwrites `from`. */
fast_status fft_create(fft_planning *planning, const fft_problem *problem, size_t bytes, fft *transform);
void fft_run(const fft *transform, void *from, void *to);
/* It takes the planner's lock, so do not call it during a session of planning. */
void fft_release(fft *transform);
