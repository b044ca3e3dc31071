#include "model/evaluate.h"
#include "model/prediction.h"
#include "oplearn/predict.h"
#include "support/options.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    const opl_model *model;
    const sample_pairs *pairs;
    void *plan;
    bool single;
    field_buffer predictions;
    double *predicted, *truth; /* one field each */
    error_visitor visit;
    void *context;
} comparison;

static opl_status compare_batch(void *context, const pair_batch *batch)
{
    comparison *c = context;
    const field_shape *shape = &c->pairs->output.shape;
    size_t values = shape_values(shape);
    TRY(field_buffer_reserve(&c->predictions, shape, batch->inputs.count, c->single));
    TRY(predict_batch(c->model, c->plan, &c->pairs->input, batch->first, &batch->inputs,
                      &c->predictions.fields));
    for (size_t i = 0; i < batch->inputs.count; i++) {
        fields_load(&c->predictions.fields, shape, i, c->predicted);
        fields_load(&batch->outputs, shape, i, c->truth);
        double error = 0, truth = 0;
        for (size_t k = 0; k < values; k++) {
            error += (c->predicted[k] - c->truth[k]) * (c->predicted[k] - c->truth[k]);
            truth += c->truth[k] * c->truth[k];
        }
        if (!isfinite(error + truth))
            return pairs_blame_values(c->pairs, batch);
        c->visit(c->context, batch->first + i, error / (double)values, truth / (double)values);
    }
    return OPL_OK;
}

static opl_status compare_all(comparison *c, sample_pairs *pairs, const opl_options *options)
{
    const sample_reader *input = &pairs->input, *output = &pairs->output;
    c->single = predicts_in_floats(input->source->shape.type, options) && output->single;
    ALLOCATE(c->predicted, shape_values(&output->shape));
    ALLOCATE(c->truth, shape_values(&output->shape));
    opl_options into_scratch = *options;
    into_scratch.scratch_predictions = 1;
    TRY(c->model->kind->plan(c->model, (field_shape[]){input->shape, output->shape},
                             (bool[]){input->single, c->single}, &into_scratch, &c->plan));
    return pairs_for_each(pairs, reader_batch_size(output), options, "evaluating", compare_batch, c);
}

opl_status model_sample_errors(const opl_model *model, sample_pairs *pairs, const opl_options *options,
                               error_visitor visit, void *context)
{
    comparison c = {.model = model, .pairs = pairs, .visit = visit, .context = context};
    opl_status status = compare_all(&c, pairs, options);
    if (c.plan)
        model->kind->plan_free(c.plan);
    field_buffer_release(&c.predictions);
    free(c.predicted);
    free(c.truth);
    return status;
}

static void add_errors(void *context, size_t sample, double error, double truth)
{
    opl_errors *sums = context;
    sums->samples = sample + 1;
    sums->mse += error;
    if (truth == 0) {
        sums->zero_samples++;
        return;
    }
    sums->relative_mse += error / truth;
    sums->relative_l2 += sqrt(error / truth);
}

opl_status opl_evaluate_sources(const opl_model *model, opl_source *inputs, opl_source *outputs,
                                const opl_options *options, opl_errors *errors)
{
    REQUIRE(model);
    REQUIRE(inputs);
    REQUIRE(outputs);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    TRY(sized_struct_expect(errors, "opl_errors"));
    opl_errors sums = {0};
    sample_pairs pairs;
    opl_status status = pairs_open(&pairs, inputs, outputs, &chosen, model->sides);
    if (status == OPL_OK)
        status = model_sample_errors(model, &pairs, &chosen, add_errors, &sums);
    pairs_close(&pairs);
    TRY(status);
    double counted = (double)(sums.samples - sums.zero_samples);
    sums.relative_l2 = counted > 0 ? sums.relative_l2 / counted : NAN;
    sums.relative_mse = counted > 0 ? sums.relative_mse / counted : NAN;
    sums.mse /= (double)sums.samples;
    sized_struct_write(errors, &sums, sizeof sums);
    return OPL_OK;
}

opl_status opl_evaluate(const opl_model *model, const opl_view *inputs, const opl_view *outputs,
                        const opl_options *options, opl_errors *errors)
{
    opl_source sources[2];
    TRY(sources_over_views(inputs, outputs, sources));
    return opl_evaluate_sources(model, &sources[0], &sources[1], options, errors);
}
