/* The samples' inputs and outputs, read in step. A rank is one of the processes that share a fit. */
#pragma once

#include "data/reader.h"

typedef struct {
    sample_reader input, output;
    const sample_subset *subset; /* the samples in use; NULL for all */
    size_t total;                /* how many those are, over all ranks; at least 1 */
    /* This rank's consecutive part of them: all, unless ranks share the fit, when it may be empty. A fetch
     * calls the first of this part 0. */
    size_t start, count;
    sample_run share; /* the only samples of the source that this rank ever reads */
} sample_pairs;

static inline sample_reader *pairs_reader(sample_pairs *pairs, int side_index)
{
    return side_index == SIDE_INPUT ? &pairs->input : &pairs->output;
}

/* Reads with the options' layouts, points, coordinates and parameters. `trained` is NULL, or a model's two sides, which
 * give the defaults and the masks. Without `outputs`, the inputs are trajectories. The pairs are safe to close even if this fails. */
opl_status pairs_open(sample_pairs *pairs, opl_source *inputs, opl_source *outputs,
                      const opl_options *options, const side *trained);
void pairs_close(sample_pairs *pairs);

/* Narrows the pairs to this rank's run of the samples. */
void pairs_share(sample_pairs *pairs, const opl_options *options);

/* From now on reads only `subset`, as if it were all there is. It must not be empty, and must last until the
 * next call. Selecting subset->within undoes this. */
void pairs_select(sample_pairs *pairs, const sample_subset *subset);

/* From now on subsamples inputs and outputs to `grid`. A grid without values means the sources' own. */
opl_status pairs_subsample(sample_pairs *pairs, const opl_per_axis *grid);
/* Goes back to the grids that the sources have. */
void pairs_restore_grid(sample_pairs *pairs);

/* From 1 to `most` pairs starting at `first`, valid until the next fetch. Values are not checked. */
opl_status pairs_fetch(sample_pairs *pairs, size_t first, size_t most, sample_batch *batch);

opl_status pairs_require_finite(const sample_pairs *pairs, const sample_batch *batch);
/* Always fails. For a batch that gave a NaN or an infinity, it names the sample at fault, or else an
 * overflow. */
opl_status pairs_blame_values(const sample_pairs *pairs, const sample_batch *batch);

/* Calls `visit` on every batch of at most `most` pairs, in order, reporting progress as `stage`. */
typedef opl_status (*batch_visitor)(void *context, const sample_batch *batch);
opl_status pairs_for_each(sample_pairs *pairs, size_t most, const opl_options *options, const char *stage,
                          batch_visitor visit, void *context);
