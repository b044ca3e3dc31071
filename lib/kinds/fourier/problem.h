/* The grids and kept modes of a Fourier fit. An array `modes` holds a K for each axis, and stands for the box
 * of modes -K..K. Fields are real, so only half the box is stored, as entries h = 0 .. H - 1; entry 0 is the
 * mean mode. fast/fourier/moments.h gives their order. */
#pragma once

#include "data/pairs.h"
#include "estimator/moments.h"

typedef struct {
    fast_grid input, output; /* without the repeated end of a closed axis */
    int modes[OPL_MAX_AXES];
    double roundoff; /* of the inputs' type */
} fourier_problem;

/* Checks the options' modes against the grids, or takes the default. */
opl_status fourier_problem_of(const sample_pairs *pairs, const opl_options *options,
                              fourier_problem *problem);

/* The largest K that an axis allows. */
int fourier_largest_modes(const fourier_problem *problem, int axis);

/* A uniform grid as the Fourier kernels take it: without the repeated end of a closed axis. */
fast_grid fourier_grid(const field_shape *shape, bool single, const opl_options *options);
size_t fourier_grid_points(const fast_grid *grid);

/* H, the number of entries: the mean mode and one of each conjugate pair. */
size_t fourier_half_count(int axes, const int *modes);
/* The frequency, on each axis, of entry h. */
void fourier_mode_at(int axes, const int *modes, size_t h, int *mode);
