/* How far fits miss the samples that they did not see, for a calibration that goes over them several times. */
#pragma once

#include "model/bands.h"

typedef struct {
    const opl_model *model;
    const sample_subset *unseen; /* NULL for all the samples, if none of them is a training sample */
} held_out_fit;

/* Set the first five fields, and zero the rest. */
typedef struct {
    sample_pairs *pairs;
    const held_out_fit *fits;
    size_t fit_count;
    const familiarity *known;
    const opl_options *options;

    /* What a pass finds beside the misses. */
    size_t recognised;  /* how many inputs have the fingerprint of a training input */
    double mean_square; /* of the true outputs */

    double
        *kept; /* every sample's cues and misses, if they take little memory; that saves predicting again */
} miss_source;

size_t misses_samples(const miss_source *source);
void misses_release(miss_source *source);

/* Gets a sample's cues, and |prediction - truth| as [channel][point], with NaN at the missing points. */
typedef void (*miss_visitor)(void *context, const double *cues, const double *misses);
opl_status misses_for_each(miss_source *source, miss_visitor visit, void *context);
