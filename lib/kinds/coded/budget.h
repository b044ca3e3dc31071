/* Splitting a coded model's test error among its input code, its output code and its map. */
#pragma once

#include "model/advice.h"

enum { CODED_INPUT_PROJECTION, CODED_OUTPUT_PROJECTION, CODED_MAP, CODED_STATISTICAL, CODED_TERMS };

/* Measured on about the last fifth of the samples, on the data's own grid, for a model fitted to the rest. */
typedef struct {
    /* The terms add up to test_mse. The output projection is the error of encoding and decoding the true
     * output. The input projection is the error that a refit with a larger input code removes. The rest is
     * the map's. For a map that follows_samples, as much of that as halving the samples adds is statistical instead. */
    double terms[CODED_TERMS], standard_errors[CODED_TERMS];
    double test_mse, output_mean_square;
    double input_unresolved,
        output_unresolved;        /* the mean share of a channel's energy that the code misses */
    size_t held_out, held_groups; /* how many samples, and as in sample_split */
    int term_count;               /* the statistical term is left out for other maps */
    int dominant;
    const char *raise; /* the option that shrinks the dominant term: "modes", "output-modes" or NULL */
    /* If a projection is dominant: the options of the best trial with larger codes, and the mse that it saved. */
    opl_options larger;
    error_estimate gain;
} coded_budget;

/* For one process, and options for which kind_for picks coded_kind. The pairs are left on the data's own
 * grid. *model gets the fitted model, which the caller frees even if this fails. */
opl_status coded_budget_of(sample_pairs *pairs, const opl_options *options, coded_budget *budget,
                           opl_model **model);
