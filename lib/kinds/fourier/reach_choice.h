/* Choosing H, the reach of --smooth, by its estimated test error. */
#pragma once

#include "kinds/fourier/statistics.h"

typedef struct {
    int reach;         /* 0 if there is none to try */
    double error;      /* its estimate */
    double next_error; /* that of the next wider reach, or the same if none was tried */
} reach_choice;

typedef opl_status (*reach_estimator)(void *context, int reach, double *error);

/* The best of H = 1, 2, 3, 4, 6, 8, 12, ..., which are tried until the error rises or levels off. */
opl_status choose_reach(const fourier_problem *problem, size_t samples, reach_estimator estimate,
                        void *context, reach_choice *best);

/* For statistics that have no folds, or a single sample: each mode is left out of its own window instead. *reach
 * becomes 0 unless smoothing seems better than fitting each mode alone. */
opl_status choose_reach_from_sums(const fourier_problem *problem, const fast_moments *moments,
                                  const opl_options *options, int *reach);

/* The reach that this would choose if it smoothed at all, for a caller that has a better test of whether to. */
opl_status likeliest_reach(const fourier_problem *problem, const fast_moments *moments,
                           const opl_options *options, int *reach);
