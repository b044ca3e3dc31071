/* What the errors of all the samples look like together, in memory that does not grow with them. */
#pragma once

#include "assess/evaluation/evaluation.h"
#include "assess/evaluation/shells.h"

/* The arrays belong to the evaluation, and are NULL where the outputs have no such thing. */
typedef struct {
    const field_shape *shape;
    size_t samples;
    double *rms_error;                       /* of fields and meshes: [channel][point] */
    double *truth_spectrum, *error_spectrum; /* of fields: [channel][shell] */
    double *truths, *predictions;            /* of numbers: [row][channel], for every `thinning`-th sample */
    size_t thinning;

    shell_transform transform;
    double *error; /* one field */
} error_patterns;

/* The patterns start zeroed, and are safe to release even if this fails. */
opl_status patterns_open(error_patterns *patterns, const evaluation_job *job);
void patterns_release(error_patterns *patterns);

/* Both fields are [channel][point], and NaN at missing points. */
void patterns_add(error_patterns *patterns, size_t sample, const double *predicted, const double *truth);
void patterns_finish(error_patterns *patterns);
