/* An evaluation is a JSON report and named arrays. These are the steps that fill it in. */
#pragma once

#include "model/prediction.h"
#include "oplearn/evaluation.h"

enum { MOST_EVALUATION_ARRAYS = 48 };

struct opl_evaluation {
    json_t *report;
    archive_array arrays[MOST_EVALUATION_ARRAYS];
    size_t array_count;
    size_t column_count; /* the first so many arrays have an entry for each sample */
};

/* Adds a zeroed array with the type and extents of `shape`, and returns its data: NULL, with the error set, if memory
 * ran out. */
void *evaluation_add_array(opl_evaluation *evaluation, opl_view shape, const char *name_format, ...)
    __attribute__((format(printf, 3, 4)));

static inline opl_view list_of(opl_type type, size_t count)
{
    return opl_view_dense(NULL, type, 1, &count);
}

static inline opl_view table_of(size_t rows, size_t columns)
{
    return opl_view_dense(NULL, OPL_FLOAT64, 2, (size_t[]){rows, columns});
}

/* What every step works on. */
typedef struct {
    const opl_model *model;
    sample_pairs *pairs;
    const opl_options *options;
    opl_evaluation_request request;
    opl_evaluation *result;

    /* Set by evaluation_measure. */
    size_t median, worst;
    int worst_channel;
} evaluation_job;

/* What the labels of a side's data, or else the model's, call a channel; NULL if they do not say. */
const char *evaluation_channel_name(const evaluation_job *job, int side_index, int channel);

/* Adds the columns that say where each sample is in the data. */
opl_status evaluation_place_samples(const evaluation_job *job);

/* Predicts every sample, adds the columns of errors, and reports the figures. */
opl_status evaluation_measure(evaluation_job *job);

/* Predicts the median and the worst sample again, and keeps their fields. */
opl_status evaluation_keep_examples(const evaluation_job *job);
