/* The statistics of each cross-validation fold (see data/split.h), on several grids at once and in one pass. */
#pragma once

#include "data/split.h"
#include "kinds/fourier/statistics.h"
#include "model/findings.h"

/* A mean over the samples and its standard error, from sums[f], the sum over the samples of fold f. */
error_estimate fold_estimate_of(const fold_plan *plan, const double *sums);

/* A level is one grid, the data's own or a subsampled one, with each fold's statistics on it. */
typedef struct {
    fourier_problem problem;
    field_shape shapes[2]; /* of the inputs and the outputs */
    fast_moments folds[MOST_FOLDS];
    bool has_offset; /* as pairs_have_offset says; the folds are then centred, and must stay so */
} fold_level;

/* An empty level on `grid`, or on the data's own grid if `grid` has no values, with the modes that `options`
 * ask for. The pairs are left on the data's own grid. */
opl_status fold_level_of(sample_pairs *pairs, const opl_per_axis *grid, const opl_options *options,
                         fold_level *level);
/* Raises its modes to the most that its grids allow. */
void fold_level_widen(fold_level *level);
void fold_level_release(fold_level *level);

/* A fold's sum of |V|^2 or |W|^2 on mode h, as moments_power, but about the offset if there is one. */
double fold_power(const fold_level *level, int fold, size_t h, size_t channel);

/* How much a channel varies, summed over the samples of `count` folds: its variance over the points or, with an
 * offset, about its variance over the samples. */
double fold_level_spread(const fold_level *level, int count, int channel);

/* Fills the levels, of which the first is on the data's own grid. `visit`, unless NULL, sees each batch too. */
typedef struct {
    fold_level *levels;
    int count;
    /* How many, after the first, each have every so many points of the one before. They may get its energies. */
    int nested;
    /* NULL, or a level on the own grid whose modes are needed centred even without a bias. folds_gather may leave it
     * empty, and centre the first level instead. Only for one process. */
    fold_level *centered;
    batch_visitor visit;
    void *context;
} fold_request;
opl_status folds_gather(sample_pairs *pairs, const fold_plan *plan, const fold_request *request,
                        const opl_options *options);

/* A set of folds has a bit for each. This one holds `first` to `end` - 1. */
static inline unsigned folds_between(int first, int end)
{
    return (1U << end) - (1U << first);
}

/* The statistics of a set of a level's folds together, on the modes of `problem`. They are safe to
 * release even if this fails. */
opl_status folds_join(const fold_level *level, unsigned chosen, const fourier_problem *problem,
                      const opl_options *options, fast_moments *moments);
