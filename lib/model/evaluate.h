/* A model's error on pairs of fields. */
#ifndef MODEL_EVALUATE_H
#define MODEL_EVALUATE_H

#include "model/model.h"

/* Called for each sample in order, with the mean squares of its error and of its truth. */
typedef void (*error_visitor)(void *context, size_t sample, double error, double truth);

opl_status model_sample_errors(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                               error_visitor visit, void *context);

#endif
