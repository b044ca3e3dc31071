/* Inputs and outputs, read in step. */
#ifndef DATA_PAIRS_H
#define DATA_PAIRS_H

#include "data/reader.h"

typedef struct {
    sample_reader input, output;
    const sample_subset *subset; /* that is being read */
    size_t total;                /* of its members; at least 1 */
    /* This rank's run of them: all, unless a team shares the fit, when it may be empty. Fetches count from 0. */
    size_t start, count;
    sample_run share; /* of the source's samples, the only ones that this rank reads */
} sample_pairs;

/* Applies the options' layouts, points and coordinates, over the defaults of a model's two `trained` sides
 * unless that is NULL. The pairs are safe to close even if this fails. */
opl_status pairs_open(sample_pairs *pairs, opl_source *inputs, opl_source *outputs,
                      const opl_options *options, const side *trained);
void pairs_close(sample_pairs *pairs);

/* Narrows the pairs to this rank's run of the samples. */
void pairs_share(sample_pairs *pairs, const opl_options *options);

/* From now on reads only a subset, as if it were all there is. It must not be empty, and must last until the next
 * call; giving its `within` goes back to what was read before. */
void pairs_select(sample_pairs *pairs, const sample_subset *subset);

/* Fetches both sides on a coarser grid from now on, if one is given. */
opl_status pairs_subsample(sample_pairs *pairs, const opl_per_axis *grid);
/* Goes back to the grids that the sources have. */
void pairs_restore_grid(sample_pairs *pairs);

/* From 1 to `most` pairs starting at `first`, valid until the next fetch. Values are not checked. */
opl_status pairs_fetch(sample_pairs *pairs, size_t first, size_t most, sample_batch *batch);

opl_status pairs_require_finite(const sample_pairs *pairs, const sample_batch *batch);
/* The error for a batch that a kernel found not finite: the sample at fault, or else an overflow. */
opl_status pairs_blame_values(const sample_pairs *pairs, const sample_batch *batch);

/* Calls `visit` on every batch of at most `most` pairs, in order, reporting progress as `stage`. */
typedef opl_status (*batch_visitor)(void *context, const sample_batch *batch);
opl_status pairs_for_each(sample_pairs *pairs, size_t most, const opl_options *options, const char *stage,
                          batch_visitor visit, void *context);

#endif
