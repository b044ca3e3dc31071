/* Inputs and outputs, read in step. */
#ifndef DATA_PAIRS_H
#define DATA_PAIRS_H

#include "data/reader.h"

typedef struct {
    sample_reader input, output;
    size_t total; /* of all ranks; at least 1 */
    /* This rank's run of them: all, unless a team shares the fit, when it may be empty. Fetches count from 0. */
    size_t start, count;
} sample_pairs;

/* Applies the options' layouts, points and coordinates, over the defaults of a model's two `trained` sides
 * unless that is NULL. The pairs are safe to close even if this fails. */
opl_status pairs_open(sample_pairs *pairs, opl_source *inputs, opl_source *outputs,
                      const opl_options *options, const side *trained);
void pairs_close(sample_pairs *pairs);

/* Narrows the pairs to this rank's run of the samples. */
void pairs_share(sample_pairs *pairs, const opl_options *options);

/* Fetches both sides on a coarser grid from now on, if one is given. */
opl_status pairs_subsample(sample_pairs *pairs, const opl_per_axis *grid);

typedef struct {
    size_t first;
    fast_fields inputs, outputs; /* the same count */
} pair_batch;

/* From 1 to `most` pairs starting at `first`, valid until the next fetch. Values are not checked. */
opl_status pairs_fetch(sample_pairs *pairs, size_t first, size_t most, pair_batch *batch);

opl_status pairs_require_finite(const sample_pairs *pairs, const pair_batch *batch);
/* The error for a batch that a kernel found not finite: the sample at fault, or else an overflow. */
opl_status pairs_blame_values(const sample_pairs *pairs, const pair_batch *batch);

/* Calls `visit` on every batch of at most `most` pairs, in order, reporting progress as `stage`. */
typedef opl_status (*batch_visitor)(void *context, const pair_batch *batch);
opl_status pairs_for_each(sample_pairs *pairs, size_t most, const opl_options *options, const char *stage,
                          batch_visitor visit, void *context);

#endif
