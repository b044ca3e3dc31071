/* Which error limits a model: its input code, its output code or its map. */
#ifndef KINDS_CODED_BUDGET_H
#define KINDS_CODED_BUDGET_H

#include "model/model.h"

enum { CODED_INPUT_PROJECTION, CODED_OUTPUT_PROJECTION, CODED_MAP, CODED_TERMS };

/* All on the last fifth of the samples, on their own grid, for a model fitted to the rest. */
typedef struct {
    /* They add up to test_mse. The output projection is what decoding the true output's code loses. The input
     * projection is what fitting again with a larger input code gains, and the map's own error is the rest. */
    double terms[CODED_TERMS], standard_errors[CODED_TERMS];
    double test_mse, output_mean_square;
    double input_unresolved, output_unresolved; /* the share of each side's energy that its code misses */
    size_t held_out;                            /* how many samples */
    int dominant;
    const char *raise; /* the option that shrinks the dominant term: "modes", "output-modes" or NULL */
} coded_budget;

/* For pairs that no team shares, and options that kind_for gives to coded_kind. The pairs are left on their
 * own grid. Unless it is NULL, *model gets the model. */
opl_status coded_budget_of(sample_pairs *pairs, const opl_options *options, coded_budget *budget,
                           opl_model **model);

#endif
