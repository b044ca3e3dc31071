/* Running any kind of model on batches of samples, and measuring its error. */
#pragma once

#include "data/split.h"
#include "model/kind.h"
#include "oplearn/predict.h"

/* Whether inputs of this type are predicted in floats. They are not if floats could not hold the training outputs. */
bool predicts_in_floats(const opl_model *model, opl_type input_type, const opl_options *options);

/* Runs a kind's plan on a batch that `reader` fetched, naming a sample that is not finite or does not have the
 * reader's mask. It predicts numbers at missing points too. */
opl_status predict_batch(const opl_model *model, void *plan, const sample_reader *reader,
                         const sample_batch *batch, const fast_fields *predictions);

/* Calls `visit` for each batch of this process's samples in order, with its predictions on the outputs' grid. Those are
 * NaN at the missing points. The outputs' values may be unchecked. */
typedef opl_status (*prediction_visitor)(void *context, const sample_batch *batch,
                                         const fast_fields *predictions);
opl_status model_visit_predictions(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                                   prediction_visitor visit, void *context);

typedef struct {
    double mse, mean_square; /* of the prediction's error, and of the true output */
    double relative_mse;     /* their ratio; NaN if the output is zero */
} sample_error;

/* Its first two figures are not finite if a field is not, or if their squares overflow. */
sample_error field_error(const double *predicted, const double *truth, size_t values);

/* Moves to the front the values of the points at which neither field is NaN, and returns how many those are. */
size_t fields_keep_present(double *predicted, double *truth, size_t values);

/* Calls `visit` for each of this process's samples in order. */
typedef void (*error_visitor)(void *context, size_t sample, const sample_error *error);
opl_status model_sample_errors(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                               error_visitor visit, void *context);

/* An error_visitor whose context is two doubles: the sums of the mse and of the outputs' mean square. */
void mean_squares_add(void *context, size_t sample, const sample_error *error);

/* An error_visitor whose context is an opl_errors, which starts as zeros. */
void errors_add(void *context, size_t sample, const sample_error *error);
/* Turns those sums into means. It fails if one has overflowed. */
opl_status errors_average(opl_errors *sums, const sample_pairs *pairs);

/* Fits a model to split->kept, and visits its errors on split->held_out, on the data's own grid. The pairs
 * are left on that grid, and with the subset that they came with. *model is the caller's to free, even if
 * this fails. */
opl_status model_try(const model_kind *kind, sample_pairs *pairs, const sample_split *split,
                     const opl_options *options, error_visitor visit, void *context, opl_model **model);

/* Over all processes' samples, predicting in doubles: errors[0] is the mse, and errors[1] the outputs' mean
 * square. */
opl_status model_mean_errors(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                             double errors[2]);
