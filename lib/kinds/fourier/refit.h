/* For `check`: fitting a model's modes again, and how far the model is from that in units of what rounding allows. */
#pragma once

#include "kinds/fourier/multiplier.h"

/* Statistics and their solution, on all modes or on some. A smoothed refit has the statistics of all. */
typedef struct {
    fast_moments moments;
    fast_solution solution;
    double *thresholds;
    fast_window_record windows;
    bool *undecided; /* with smoothing: a mode of the entry's window is within rounding of its threshold */
} refit;

typedef struct {
    const fourier_multiplier *model;
    fourier_problem problem;
    solve_request request;
    bool smoothed;
    fast_windows windows;
    double *sizes, *noise; /* [p + q], on one mode: a channel's 2-norm over the samples, and its rounding's */
    double *bulk;          /* [p + q], on one window: the size of the sums that cancel in its elimination */
    double *gains;         /* [p]: the moduli of one row of a multiplier */
    size_t skipped;        /* modes, counting conjugates, that were too near a threshold to compare */
} comparison;

/* For the pairs on their training grid. `c` must start as zeros, and is safe to release even if this fails. */
opl_status comparison_begin(comparison *c, const opl_model *model, sample_pairs *pairs,
                            const opl_options *options);
void comparison_release(comparison *c);

/* Solves r->moments mode by mode. For a smoothed model it also makes room to record the windows. */
opl_status refit_solve(refit *r, comparison *c, solve_operation solve);
void refit_release(refit *r);

/* The discrepancy between the model's mode h and a refit's `entry`. */
double refit_compare(comparison *c, const refit *r, size_t entry, size_t h);
