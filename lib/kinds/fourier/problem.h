/* The grids and kept modes of a Fourier fit. */
#ifndef KINDS_FOURIER_PROBLEM_H
#define KINDS_FOURIER_PROBLEM_H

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

/* The periodic grid inside a uniform one. */
fast_grid fourier_grid(const field_shape *shape, bool single, const opl_options *options);
size_t fourier_grid_points(const fast_grid *grid);

/* H: the mean mode and one of each conjugate pair. */
size_t fourier_half_count(int axes, const int *modes);
/* The mode m of entry h. */
void fourier_mode_at(int axes, const int *modes, size_t h, int *mode);

#endif
