/* How many of the true values lie inside a model's error bands. */
#pragma once

#include "assess/evaluation/evaluation.h"
#include "model/spread.h"

/* Start it zeroed. It stays so for a model without bands, and then the functions do nothing. */
typedef struct {
    const evaluation_job *job;
    spread_plan *plan;
    field_buffer spreads; /* of the latest batch */
    double *spread;       /* one of them */
    double *shares;       /* for each channel, summed over the samples */
    size_t samples;
} coverage_count;

opl_status coverage_open(coverage_count *count, const evaluation_job *job);
void coverage_release(coverage_count *count);

opl_status coverage_start_batch(coverage_count *count, const sample_batch *batch);
/* Adds the batch's i-th sample. Both fields are [channel][point], and NaN at missing points. */
void coverage_add(coverage_count *count, size_t i, const double *predicted, const double *truth);

/* Adds to the report, and to its list of channels. */
opl_status coverage_report(const coverage_count *count, json_t *report);
