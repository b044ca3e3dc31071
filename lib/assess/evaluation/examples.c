/* The median and the worst sample, with what it takes to draw them. */
#include "assess/evaluation/coverage.h"
#include <string.h>

static const char *const side_names[] = {[SIDE_INPUT] = "input", [SIDE_OUTPUT] = "output"};

/* One example, and its place in a batch. */
typedef struct {
    opl_evaluation *result;
    const char *name;
    size_t index;
} example;

static opl_status keep_field(const example *kept, const char *what, const fast_fields *fields,
                             const field_shape *shape)
{
    double *values =
        evaluation_add_array(kept->result, field_dense(shape, OPL_FLOAT64, NULL), "%s_%s", kept->name, what);
    if (!values)
        return OPL_ERROR_MEMORY;
    fields_load(fields, shape, kept->index, values);
    return OPL_OK;
}

static opl_status keep_example(const example *kept, const sample_pairs *pairs, const sample_batch *batch,
                               const fast_fields *predictions, const coverage_count *bands)
{
    if (bands->plan)
        TRY(keep_field(kept, "spread", &bands->spreads.fields, &pairs->output.shape));
    TRY(keep_field(kept, "input", &batch->inputs, &pairs->input.shape));
    TRY(keep_field(kept, "truth", &batch->outputs, &pairs->output.shape));
    TRY(keep_field(kept, "prediction", predictions, &pairs->output.shape));
    size_t columns = pairs->input.parameters.columns;
    if (columns == 0)
        return OPL_OK;
    double *row =
        evaluation_add_array(kept->result, list_of(OPL_FLOAT64, columns), "%s_parameters", kept->name);
    if (!row)
        return OPL_ERROR_MEMORY;
    memcpy(row, batch->parameters.samples[kept->index], columns * sizeof *row);
    return OPL_OK;
}

static opl_status keep_batch(void *context, const sample_batch *batch, const fast_fields *predictions)
{
    const evaluation_job *job = context;
    RELEASED_BY(coverage_release) coverage_count bands = {0};
    TRY(coverage_open(&bands, job));
    TRY(coverage_start_batch(&bands, batch));
    for (size_t i = 0; i < batch->inputs.count; i++) {
        size_t sample = reader_source_number(&job->pairs->input, batch->first + i);
        if (sample == job->median)
            TRY(keep_example(&(example){job->result, "median", i}, job->pairs, batch, predictions, &bands));
        if (sample == job->worst)
            TRY(keep_example(&(example){job->result, "worst", i}, job->pairs, batch, predictions, &bands));
    }
    return OPL_OK;
}

/* The labels of a space axis: the data's, or else the model's if the data has no coordinates. */
static const json_t *dimension_of(const evaluation_job *job, int side_index, const side *given, int axis)
{
    const json_t *own = side_dimension(given, 'x', axis),
                 *trained = side_dimension(&job->model->sides[side_index], 'x', axis);
    return positions_count(own) == 0 && positions_count(trained) == (size_t)given->shape.extents[axis]
               ? trained
               : own;
}

/* Adds the positions along each axis, and says what the axes and the channels of one state are called. */
static opl_status describe_side(const evaluation_job *job, int side_index, int channels, json_t *examples)
{
    const sample_reader *reader = side_index == SIDE_INPUT ? &job->pairs->input : &job->pairs->output;
    const field_shape *shape = &reader->shape;
    side given = reader_side(reader);
    json_auto_t *axes = json_array(), *names = json_array();
    for (int a = 0; shape_has_space_axes(shape) && a < shape->axes; a++) {
        const json_t *dimension = dimension_of(job, side_index, &given, a);
        size_t extent = (size_t)shape->extents[a];
        double *positions = evaluation_add_array(job->result, list_of(OPL_FLOAT64, extent), "%s_axis_%d",
                                                 side_names[side_index], a);
        if (!positions)
            return OPL_ERROR_MEMORY;
        for (size_t j = 0; j < extent; j++)
            positions[j] = positions_count(dimension) == extent ? position_at(dimension, j)
                                                                : shape_position(shape, a, (int)j);
        json_push(&axes, json_string(label_text(dimension, "name")));
    }
    for (int c = 0; c < channels; c++) {
        const char *name = evaluation_channel_name(job, side_index, c);
        json_push(&names, json_string(name ? name : ""));
    }
    return json_put(examples, side_names[side_index],
                    json_pack("{sbsOsO}", "mesh", shape->is_mesh, "axes", axes, "channels", names));
}

opl_status evaluation_keep_examples(const evaluation_job *job)
{
    sample_pairs *pairs = job->pairs;
    size_t first = size_min(job->median, job->worst), last = size_max(job->median, job->worst);
    sample_subset both = {0};
    subset_add(&both, first, first + 1);
    if (last > first)
        subset_add(&both, last, last + 1);
    pairs_select(pairs, &both);
    opl_status status = model_visit_predictions(job->model, pairs, job->options, keep_batch, (void *)job);
    pairs_select(pairs, NULL);
    TRY(status);

    int history = (int)size_max(pairs->input.windows.form.history, 1);
    json_t *examples = json_pack("{sIsIsisi}", "median", (json_int_t)job->median, "worst",
                                 (json_int_t)job->worst, "channel", job->worst_channel, "history", history);
    TRY(json_put(job->result->report, "examples", examples));
    TRY(describe_side(job, SIDE_INPUT, pairs->input.shape.channels / history, examples));
    return describe_side(job, SIDE_OUTPUT, pairs->output.shape.channels, examples);
}
