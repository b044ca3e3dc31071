/* What predictions look like, and running a model's plan on batches from a reader. */
#ifndef MODEL_PREDICTION_H
#define MODEL_PREDICTION_H

#include "model/model.h"

/* The array that predictions fill, for inputs of these axes and fields. */
typedef struct {
    opl_view array; /* row-major, without data */
    layout axes;
    field_shape shape;
} prediction_form;

opl_status prediction_form_of(const opl_model *model, const opl_view *inputs, const layout *input_axes,
                              const field_shape *input_shape, const opl_options *options,
                              prediction_form *form);

/* The outputs' layout, with as many sample axes as the inputs have. */
opl_status prediction_layout(const side_request *request, const layout *input_axes, layout *axes);

/* Whether inputs of this type are predicted in floats. */
bool predicts_in_floats(opl_type input_type, const opl_options *options);

/* Runs a kind's plan on a batch that `reader` fetched at `first`, naming a sample that is not finite. */
opl_status predict_batch(const opl_model *model, void *plan, const sample_reader *reader, size_t first,
                         const fast_fields *inputs, const fast_fields *predictions);

#endif
