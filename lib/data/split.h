/* The one place that decides which samples a model is tested on.
 *
 * Neighbouring samples are often alike, and testing on one after fitting the other would flatter the fit. So samples
 * are only ever parted in whole trajectories, and those of a single trajectory in long blocks of time. With several
 * sample axes the last runs along a trajectory; with one, all the samples count as a single trajectory.
 * No split depends on the number of ranks. */
#ifndef DATA_SPLIT_H
#define DATA_SPLIT_H

#include "data/pairs.h"

enum { MOST_FOLDS = 8 };

/* For cross-validation: fold f is the samples from starts[f] to starts[f + 1] - 1. */
typedef struct {
    int count;
    size_t samples;
    size_t groups; /* that the folds are made of: trajectories, or else single samples */
    size_t starts[MOST_FOLDS + 1];
} fold_plan;

/* Fails unless there are two samples to part. `purpose` is what the error says needs them. */
opl_status split_require_two(const sample_pairs *pairs, const char *purpose);

fold_plan split_into_folds(const sample_pairs *pairs);

/* Both lie within the pairs' subset, so either can be given to pairs_select. */
typedef struct {
    sample_subset kept, held_out;
} sample_split;

/* These hold out as nearly `wanted` samples as whole trajectories allow. Some are always kept, and some are held out
 * unless `wanted` is 0 or there is only one. */
sample_split split_off_last(const sample_pairs *pairs, size_t wanted);
/* For a model that will be used: the seed places up to 8 blocks, spread over the samples and away from both ends, so
 * that the model sees the whole range of samples that are sorted. */
sample_split split_off_blocks(const sample_pairs *pairs, size_t wanted, uint64_t seed);

#endif
