/* The fits of a cross-validation and their errors, for several modes at once: each has a lane of a vector, and goes
 * through all its fits while its sums are in the cache. moments.h defines entries, p and q. */
#pragma once

#include "solve.h"

enum { FAST_MOST_FOLDS = 8, FAST_MOST_SCORED = 192 };

/* The fits are to all folds, to all but each fold, and to each of 2, of 4 and of 8 parts of them. */
enum {
    FIT_TO_ALL,
    FIT_WITHOUT,
    FIT_TO_PART = FIT_WITHOUT + FAST_MOST_FOLDS,
    FITS = FIT_TO_PART + 2 * FAST_MOST_FOLDS - 2
};

typedef struct {
    int folds;
    const fast_moments *train, *test; /* [folds]: to fit, and to measure on. They may be the same */
    unsigned members[FITS];           /* a bit for each of the fit's folds; none if it is not wanted */
    bool centered;                    /* sum about the means, which a bias needs. The folds must be so too */
    bool opposites;                   /* fill in fast_fold_scores.opposite */
    fast_solve_settings settings;     /* with thresholds for each fit: [FITS][2][p] */
    const fast_solution *given;       /* [FITS] to score instead of solving, or NULL */
    const double *weights;            /* of the output channels; NULL for all ones */
} fast_fold_job;

/* Where some modes are in the folds, and in the given solutions. */
typedef struct {
    size_t count;
    bool parts; /* whether the fits to parts are wanted for these */
    size_t train[FAST_MOST_SCORED], test[FAST_MOST_SCORED], given[FAST_MOST_SCORED];
} fast_fold_modes;

/* For each of those modes, |prediction - W|^2 summed over samples and channels. */
typedef struct {
    double whole[FITS][FAST_MOST_SCORED];            /* of each fit, on all folds */
    double held[FAST_MOST_FOLDS][FAST_MOST_SCORED];  /* of the fit without a fold, on that fold */
    double power[FAST_MOST_FOLDS][FAST_MOST_SCORED]; /* of no prediction, on a fold */
    /* On all folds, of twice the fit to all less the fit without a fold. */
    double opposite[FAST_MOST_FOLDS][FAST_MOST_SCORED];
} fast_fold_scores;

/* One thread's scratch, to free(); NULL if there is no memory. */
typedef struct fast_fold_work fast_fold_work;
fast_fold_work *fast_fold_work_create(const fast_fold_job *job);

/* False, with the scores unfinished, if a fit has dependent channels or meets the bound. Those take fast_solve. */
bool fast_score_folds(fast_fold_work *work, const fast_fold_modes *modes, fast_fold_scores *scores);
