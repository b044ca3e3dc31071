/* The one place that decides which samples a model is tested on.
 *
 * Neighbouring samples are often alike, and testing on one after fitting the other would flatter the fit. So
 * a split keeps trajectories whole, and cuts a single trajectory only into long blocks of time. With several
 * sample axes the last runs along a trajectory; with one, all the samples count as a single trajectory, as do
 * those of a subset that has fewer than two whole ones. No split depends on the number of processes. */
#pragma once

#include "data/pairs.h"

enum { MOST_FOLDS = 8 };

/* Cross-validation leaves out one fold at a time. Fold f is the samples starts[f] to starts[f + 1] - 1. */
typedef struct {
    int count;
    size_t samples;
    size_t groups; /* how many units were shared among the folds: trajectories, or else single samples */
    size_t starts[MOST_FOLDS + 1];
} fold_plan;

/* Fails unless there are at least two samples. `purpose` names what needs them, for the message. */
opl_status split_require_two(const sample_pairs *pairs, const char *purpose);

/* The units that can be left out one at a time: whole trajectories; without any, single samples; and of one long
 * trajectory, MOST_FOLDS blocks of time. A subset may start or end with part of a unit, which is too little to test on, so
 * that part joins the whole one beside it. `head` counts the samples before the first whole one. */
typedef struct {
    size_t count, length, head, samples;
} grouping;
grouping split_into_groups(const sample_pairs *pairs);
size_t group_of(const grouping *groups, size_t sample);

fold_plan split_into_folds(const sample_pairs *pairs);

/* Both lie within the pairs' subset, so either can be given to pairs_select. */
typedef struct {
    sample_subset kept, held_out;
    size_t held_groups; /* how many units are held out: trajectories, or else single samples */
} sample_split;

/* A split for each fold, and returns their count. Those from the middle of the samples come first, for a caller that uses only
 * some. Rows of numbers are often sorted, and are no steps of a run, so their folds are interleaved. */
int split_for_cross_validation(const sample_pairs *pairs, sample_split splits[MOST_FOLDS]);

/* These hold out as nearly `wanted` samples as whole trajectories allow. Some are always kept, and some are held out
 * unless `wanted` is 0 or there is only one. */
sample_split split_off_last(const sample_pairs *pairs, size_t wanted);
/* For a model that will be kept: holds out up to 8 blocks, placed by the seed, spread over the samples and,
 * where there is room, away from both ends. If the samples are sorted, training then still sees their whole range. */
sample_split split_off_blocks(const sample_pairs *pairs, size_t wanted, uint64_t seed);
