/* Gathering the statistics of a Fourier fit, and turning them into a model. */
#ifndef FOURIER_STATISTICS_H
#define FOURIER_STATISTICS_H

#include "fourier/problem.h"
#include "model/model.h"

/* Empty statistics. They are safe to release even if this fails. */
opl_status moments_create(const fourier_problem *problem, bool centered, fast_moments *moments);
void moments_release(fast_moments *moments);

/* Overwrites `moments` with those of all the pairs, in one pass through a backend's `sums`. */
opl_status moments_gather(sample_pairs *pairs, const opl_options *options, void *sums, fast_moments *moments);

solve_request solve_request_of(const fourier_problem *problem, const opl_options *options);

/* The mse of a solution on the samples behind `moments`, which need not be the ones it was solved from. */
double moments_mse(const fourier_problem *problem, const fast_moments *moments, const fast_solution *solution);

/* Adds the multiplier's arrays to a model, and points `solution` at the halves that a solver fills. */
opl_status fourier_model_begin(opl_model *model, const int *modes, bool bias, fast_solution *solution);
/* Completes the arrays by symmetry and records the settings and the training error. */
opl_status fourier_model_end(opl_model *model, const fourier_problem *problem, const fast_moments *moments,
                             const opl_options *options, const fast_solution *solution);
/* Both, around the closed form. */
opl_status fourier_model_solve(opl_model *model, const fourier_problem *problem, const fast_moments *moments,
                               const opl_options *options);

/* The closed-form fit with the options' own modes and ridge. */
opl_status fourier_fit_exact(sample_pairs *pairs, const opl_options *options, opl_model *model);

#endif
