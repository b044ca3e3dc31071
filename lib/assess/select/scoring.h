/* Holding a model's predictions against the truth, a sample at a time. */
#pragma once

#include "assess/select/selection.h"
#include "data/symmetry.h"

/* The fields are [channel][point]. The truth is NaN at missing points. */
typedef struct {
    size_t sample;
    const double *input, *truth, *predicted;
} predicted_sample;
typedef void (*sample_visitor)(void *context, const predicted_sample *sample);

/* Visits the first `most` samples of `subset`, on the data's own grid. With a `group`, each sample is first transformed
 * by one of its elements. */
opl_status predictions_visit(selection *s, const opl_model *model, const sample_subset *subset, size_t most,
                             const symmetry_group *group, const opl_options *options, sample_visitor visit,
                             void *context);

typedef struct {
    double score;       /* infinite if the prediction overflowed */
    double relative_l2; /* NaN if the truth is zero */
    double mse;
} sample_score;
sample_score score_of(const selection *s, const predicted_sample *sample);

/* A running mean, and its standard error. */
typedef struct {
    double count, sum, squares;
} tally;
void tally_add(tally *values, double value);
double tally_mean(const tally *values);
double tally_error(const tally *values);
