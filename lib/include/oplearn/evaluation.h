/* Finding out where a model's error is: in which channels, samples, steps, points and modes. */
#ifndef OPLEARN_EVALUATION_H
#define OPLEARN_EVALUATION_H

#include "model.h"

typedef struct opl_evaluation opl_evaluation;

/* What to find beyond the usual. Without any of it, memory grows by a few numbers a sample. */
typedef struct opl_evaluation_request {
    size_t size;
    size_t steps;   /* for trajectories: also measure a rollout this long, as opl_evaluate_steps does */
    int per_sample; /* not 0: keep each channel's errors for every sample, at 16 bytes for each */
    int examples;   /* not 0: keep what a picture needs: two samples, the error at each point, and spectra */
} opl_evaluation_request;

/* Measures as opl_evaluate_sources does, and warns if the figures hide a much worse channel. `outputs` is NULL for
 * trajectories, and `request` may be NULL. The result needs neither the model nor the sources. */
OPL_API opl_status opl_evaluation_create(const opl_model *model, opl_source *inputs, opl_source *outputs,
                                         const opl_evaluation_request *request, const opl_options *options,
                                         opl_evaluation **evaluation);

/* A JSON object with the figures of opl_errors, "channels" (each with "relative_l2", "mse" and any "name"), "worst"
 * (up to five sample numbers, from 0, worst first), and if they were asked for, "steps" and "examples". */
OPL_API opl_status opl_evaluation_describe(const opl_evaluation *evaluation, char **json);

/* Views an array, such as "relative_l2" or "mse" with an entry for each sample, or "worst_prediction".
 * docs/evaluation.md lists them. The view is row-major and read-only, and lasts as long as the evaluation. */
OPL_API opl_status opl_evaluation_array(const opl_evaluation *evaluation, const char *name, opl_view *array);

/* The name of the index-th array that has an entry for each sample; NULL past the last. */
OPL_API const char *opl_evaluation_column_name(const opl_evaluation *evaluation, size_t index);

/* Writes those arrays as opl_file_write does. A format that holds one array gets them side by side, with a row for
 * each sample, and a .csv file gets a heading row too. */
OPL_API opl_status opl_evaluation_write(const opl_evaluation *evaluation, const char *path,
                                        const opl_options *options);

OPL_API void opl_evaluation_free(opl_evaluation *evaluation);

#endif
