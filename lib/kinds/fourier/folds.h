/* The statistics of each fold of the samples, on several grids at once and in one pass. */
#ifndef KINDS_FOURIER_FOLDS_H
#define KINDS_FOURIER_FOLDS_H

#include "data/split.h"
#include "kinds/fourier/statistics.h"

/* The estimate, and its standard error, from a sum over each fold's samples. */
typedef struct {
    double value, standard_error;
} fold_estimate;
fold_estimate fold_estimate_of(const fold_plan *plan, const double *sums);

/* One grid. */
typedef struct {
    fourier_problem problem;
    field_shape shapes[2]; /* of the inputs and the outputs */
    fast_moments folds[MOST_FOLDS];
} fold_level;

/* An empty level on `grid`, or on the data's own if that has no values, with the modes that `options` give
 * it. The pairs are left on their own grid. */
opl_status fold_level_of(sample_pairs *pairs, const opl_per_axis *grid, const opl_options *options,
                         fold_level *level);
/* Raises its modes to the most that its grids allow. */
void fold_level_widen(fold_level *level);
void fold_level_release(fold_level *level);

/* Fills the levels, of which the first is on the data's own grid. `center_first` centres that one even
 * without a bias. `visit`, unless NULL, sees each batch too. */
typedef struct {
    fold_level *levels;
    int count;
    bool center_first;
    batch_visitor visit;
    void *context;
} fold_request;
opl_status folds_gather(sample_pairs *pairs, const fold_plan *plan, const fold_request *request,
                        const opl_options *options);

/* The statistics of a level's first `count` folds together, on the modes of `problem`. They are safe to
 * release even if this fails. */
opl_status folds_join(const fold_level *level, int count, const fourier_problem *problem,
                      const opl_options *options, fast_moments *moments);

#endif
