/* The fits that a validation scores, when they are smoothed. Each needs every mode at once, so they are made before
 * the validation goes through the modes in blocks. */
#pragma once

#include "fast/fourier/fold_scores.h"
#include "kinds/fourier/validation.h"

typedef struct {
    fast_solution fits[FITS]; /* on the request's modes */
} smoothed_folds;

/* `members` is as in fast_fold_job. `folds` must start as zeros, and is safe to release even if this fails. */
opl_status smoothed_folds_fit(const validation_request *request, const unsigned *members,
                              const opl_options *options, smoothed_folds *folds);
void smoothed_folds_release(smoothed_folds *folds);
