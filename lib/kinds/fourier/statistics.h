/* Gathering the statistics of a Fourier fit, and what follows from them. */
#pragma once

#include "kinds/fourier/problem.h"

/* The sizes of a problem's statistics, without arrays. */
fast_moments moments_form(const fourier_problem *problem, bool centered);

/* Empty statistics. They are safe to release even if this fails. */
opl_status moments_create(const fourier_problem *problem, bool centered, fast_moments *moments);

/* Adds a batch to a backend's `sums`, naming the sample if a value is not finite. */
opl_status moments_add_batch(const sample_pairs *pairs, const opl_options *options, void *sums,
                             const sample_batch *batch);
opl_status moments_add_nested(const sample_pairs *pairs, fast_nested *nested, const sample_batch *batch);

/* Overwrites `moments` with those of all the pairs, in one pass through a backend's `sums`. */
opl_status moments_gather(sample_pairs *pairs, const opl_options *options, void *sums, fast_moments *moments);

/* Allocates and gathers the statistics of all pairs, over all processes. They are safe to release even if
 * this fails. */
opl_status moments_of_pairs(sample_pairs *pairs, const fourier_problem *problem, bool centered,
                            const opl_options *options, fast_moments *moments);

/* Fills `moments`, made for the problem, from statistics on a box of `modes` that holds the problem's. */
opl_status moments_select_box(const fast_moments *from, const int *modes, const fourier_problem *problem,
                              fast_moments *moments);

/* How the options ask for the problem to be solved. */
solve_request solve_request_of(const fourier_problem *problem, const opl_options *options);

/* The mse of a solution on the samples behind `moments`, which need not be the ones it was solved from. */
double moments_mse(const fourier_problem *problem, const fast_moments *moments,
                   const fast_solution *solution);
/* How far rounding can move that. */
double moments_mse_rounding(const fourier_problem *problem, const fast_moments *moments,
                            const fast_solution *solution);

/* The share of a field's variance by which rounding can make it differ from the sum over its modes. */
static inline double variance_rounding(const fast_grid *grid)
{
    return grid->single ? 0x1p-21 : 0x1p-48;
}
