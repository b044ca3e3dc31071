/* Running any kind of model on batches of samples. */
#include "model/prediction.h"
#include "model/masks.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>

bool predicts_in_floats(const opl_model *model, opl_type input_type, const opl_options *options)
{
    if ((input_type != OPL_FLOAT32 && input_type != OPL_FLOAT16) || options->precision != OPL_PRECISION_AUTO)
        return false;
    double size = sqrt(json_number_at(model_training_settings(model), "output_mean_square"));
    return size == 0 || (size >= FLT_MIN && size <= FLT_MAX);
}

opl_status predict_batch(const opl_model *model, void *plan, const sample_reader *reader,
                         const sample_batch *batch, const fast_fields *predictions)
{
    if (model->sides[SIDE_INPUT].has_missing) /* the kind would take any NaN for a missing point */
        TRY(reader_require_finite(reader, &batch->inputs, batch->first));
    opl_status status = model->kind->predict(plan, batch, predictions);
    if (status != OPL_ERROR_DATA)
        return status;
    TRY(reader_require_finite(reader, &batch->inputs, batch->first));
    return failure(OPL_ERROR_DATA, "%s holds values so large that their squares overflow; rescale them",
                   reader->source->name);
}

typedef struct {
    const opl_model *model;
    const sample_pairs *pairs;
    void *plan;
    bool single;
    field_buffer predictions;
    bool *mask; /* of the predictions */
    prediction_visitor visit;
    void *context;
} prediction_pass;

static void prediction_pass_release(prediction_pass *pass)
{
    if (pass->plan)
        pass->model->kind->plan_free(pass->plan);
    field_buffer_release(&pass->predictions);
    free(pass->mask);
}

static opl_status predict_and_visit(void *context, const sample_batch *batch)
{
    prediction_pass *pass = context;
    const field_shape *shape = &pass->pairs->output.shape;
    TRY(field_buffer_reserve(&pass->predictions, shape, batch->inputs.count, pass->single));
    TRY(predict_batch(pass->model, pass->plan, &pass->pairs->input, batch, &pass->predictions.fields));
    if (pass->model->sides[SIDE_OUTPUT].has_missing) {
        TRY(reader_require_finite(&pass->pairs->output, &batch->outputs, batch->first));
        TRY(masks_mark_predictions(pass->model, pass->mask, &pass->predictions.fields, shape));
    }
    return pass->visit(pass->context, batch, &pass->predictions.fields);
}

opl_status model_visit_predictions(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                                   prediction_visitor visit, void *context)
{
    const sample_reader *input = &pairs->input, *output = &pairs->output;
    RELEASED_BY(prediction_pass_release)
    prediction_pass pass = {.model = model, .pairs = pairs, .visit = visit, .context = context};
    pass.single = predicts_in_floats(model, input->source->shape.type, options) && output->single;
    TRY(masks_of_predictions(model, input, &output->shape, options, &pass.mask));
    opl_options into_scratch = *options;
    into_scratch.scratch_predictions = 1;
    TRY(model->kind->plan(model, (field_shape[]){input->shape, output->shape},
                          (bool[]){input->single, pass.single}, &into_scratch, &pass.plan));
    return pairs_for_each(pairs, reader_batch_size(output), options, "evaluating", predict_and_visit, &pass);
}
