/* Predictions as a source, computed a box of samples at a time. */
#include "api/predicted_source.h"
#include "api/prediction_labels.h"
#include "data/agreement.h"
#include "data/labels.h"
#include "data/mask.h"
#include "data/missing.h"
#include "data/parameters.h"
#include "data/view.h"
#include "model/masks.h"
#include "model/prediction.h"
#include "model/spread.h"
#include "model/watcher.h"
#include "oplearn/files.h"
#include "oplearn/predict.h"
#include "support/options.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    const opl_model *model;
    sample_reader reader;
    prediction_form form; /* of one step */
    int step_axis;        /* in the source's own shape; -1 without one */
    /* A sample's states lie one after another, so that the latest few are the channels of the next input. These many
     * come before the first prediction. */
    size_t earlier;
    void *first_plan, *later_plan;
    spread_plan *spreads; /* in place of those, if the options ask for spreads */
    input_watcher *watcher;
    bool *mask; /* of every step */
    scratch values, addresses[2];
    scratch parameters; /* the address of each sample's row, for the later steps */
} predicted;

static void release(void *state)
{
    predicted *self = state;
    if (self->first_plan)
        self->model->kind->plan_free(self->first_plan);
    if (self->later_plan)
        self->model->kind->plan_free(self->later_plan);
    spread_plan_free(self->spreads);
    watcher_free(self->watcher);
    reader_close(&self->reader);
    prediction_form_release(&self->form);
    free(self->mask);
    free(self->parameters.data);
    free(self->values.data);
    free(self->addresses[0].data);
    free(self->addresses[1].data);
    free(self);
}

/* The source's axis for an axis of one step. */
static int source_axis(const predicted *self, int axis)
{
    return axis + (self->step_axis >= 0 && axis >= self->step_axis);
}

/* The number, among all samples, of the box's i-th. */
static size_t sample_number(const predicted *self, const size_t *start, const size_t *count, size_t i)
{
    size_t number = 0, stride = 1;
    for (int k = self->form.axes.sample_count - 1; k >= 0; k--) {
        int axis = self->form.axes.sample_axes[k], a = source_axis(self, axis);
        number += (start[a] + i % count[a]) * stride;
        i /= count[a];
        stride *= self->form.array.extents[axis];
    }
    return number;
}

/* Copies the inputs' states but the oldest, which no later step needs, to just before the first predictions. */
static void keep_earlier(const predicted *self, const fast_fields *inputs, const fast_fields *targets)
{
    const field_shape *shape = &self->reader.shape;
    size_t state_bytes = shape_values(&self->form.shape) * opl_type_size(self->form.array.type);
    for (size_t i = 0; self->earlier > 0 && i < inputs->count; i++) {
        opl_view from = fields_view(inputs, shape, i);
        from.data = (char *)from.data + self->form.shape.channels * from.strides[0];
        from.extents[0] -= (size_t)self->form.shape.channels;
        opl_view to = opl_view_dense((char *)targets->samples[i] - self->earlier * state_bytes,
                                     self->form.array.type, from.rank, from.extents);
        view_copy(&from, &to);
    }
}

static opl_status predict_first_step(predicted *self, const size_t *start, const size_t *count,
                                     const fast_fields *targets)
{
    TRY(scratch_reserve(&self->parameters, targets->count, sizeof(void *)));
    for (size_t done = 0; done < targets->count;) {
        size_t first = sample_number(self, start, count, done), run = 1;
        while (done + run < targets->count && sample_number(self, start, count, done + run) == first + run)
            run++;
        for (size_t end = first + run; first < end;) {
            sample_batch batch;
            TRY(reader_fetch_inputs(&self->reader, first, end - first, &batch));
            fast_fields part = fields_slice(targets, done, batch.inputs.count);
            TRY(self->spreads ? spread_batch(self->spreads, &self->reader, &batch, &part)
                              : predict_batch(self->model, self->first_plan, &self->reader, &batch, &part));
            TRY(watcher_see(self->watcher, &self->reader, &batch));
            keep_earlier(self, &batch.inputs, &part);
            for (size_t i = 0; i < batch.parameters.count; i++)
                ((void **)self->parameters.data)[done + i] = batch.parameters.samples[i];
            first += batch.inputs.count;
            done += batch.inputs.count;
        }
    }
    return masks_mark_predictions(self->model, self->mask, targets, &self->form.shape);
}

static opl_status overflow(const predicted *self, size_t step)
{
    if (step == 1)
        return failure(OPL_ERROR_NUMERIC, "the predictions for %s overflow; check its units, or rescale it%s",
                       self->reader.source->name,
                       self->form.array.type == OPL_FLOAT32 ? ", or use --precision double" : "");
    return failure(OPL_ERROR_NUMERIC,
                   "the predictions for %s overflow by step %zu; use fewer --steps, or fit a multiplier with "
                   "--bound 1, or an FNO with --unroll",
                   self->reader.source->name, step);
}

/* Fills the array `step`, and the `steps` - 1 that follow it `step_bytes` apart. */
static opl_status roll_forward(predicted *self, const size_t *start, const size_t *count, opl_view step,
                               size_t steps, size_t step_bytes)
{
    fast_fields latest;
    TRY(fields_of_array(&step, &self->form.axes, &self->addresses[0], &latest));
    TRY(predict_first_step(self, start, count, &latest));
    for (size_t t = 1; t < steps; t++) {
        sample_batch previous = {0};
        if (self->reader.parameters.values)
            previous.parameters =
                (fast_fields){.samples = self->parameters.data, .count = latest.count, .strides = {1}};
        opl_view window = step;
        window.data = (char *)step.data - self->earlier * step_bytes;
        TRY(fields_of_array(&window, &self->form.axes, &self->addresses[1], &previous.inputs));
        previous.inputs.channel_stride = (ptrdiff_t)shape_points(&self->form.shape);
        for (size_t i = 0; self->watcher && i < latest.count; i++)
            TRY(watcher_see_one(self->watcher, &previous, i, sample_number(self, start, count, i), t + 1));
        step.data = (char *)step.data + step_bytes;
        TRY(fields_of_array(&step, &self->form.axes, &self->addresses[0], &latest));
        opl_status status = self->model->kind->predict(self->later_plan, &previous, &latest);
        if (status != OPL_OK)
            return status == OPL_ERROR_DATA ? overflow(self, t) : status;
        TRY(masks_mark_predictions(self->model, self->mask, &latest, &self->form.shape));
    }
    size_t bad;
    TRY(mask_find_faults(self->mask, &latest, &self->form.shape, &bad, &(mask_faults){0}));
    return bad == latest.count ? OPL_OK : overflow(self, steps);
}

/* Whether the box has the last step of the last sample. */
static bool reaches_the_end(const opl_source *source, const size_t *start, const size_t *count)
{
    int step_axis = ((const predicted *)source->state)->step_axis;
    for (int a = 0; a < source->shape.rank; a++)
        if ((source->sample_axes >> a & 1 || a == step_axis) &&
            start[a] + count[a] < source->shape.extents[a])
            return false;
    return true;
}

static opl_status read_predictions(opl_source *source, const size_t *start, const size_t *count,
                                   opl_view *part)
{
    predicted *self = source->state;
    opl_view step = self->form.array;
    size_t within[OPL_MAX_RANK];
    memcpy(within, start, (size_t)source->shape.rank * sizeof *within);
    for (int k = 0; k < self->form.axes.sample_count; k++) {
        int axis = self->form.axes.sample_axes[k];
        step.extents[axis] = count[source_axis(self, axis)];
        within[source_axis(self, axis)] = 0;
    }
    size_t steps = self->step_axis < 0 ? 1 : start[self->step_axis] + count[self->step_axis];
    size_t step_bytes = shape_values(&self->form.shape) * opl_type_size(step.type),
           states = self->earlier + steps;
    TRY(scratch_reserve(&self->values, size_product(layout_samples(&self->form.axes, &step), states),
                        step_bytes));
    step = layout_samples_outermost(&self->form.axes, &step, step.type);
    for (int k = 0; k < self->form.axes.sample_count; k++)
        step.strides[self->form.axes.sample_axes[k]] *= (ptrdiff_t)states;
    step.data = (char *)self->values.data + self->earlier * step_bytes;
    opl_status status = roll_forward(self, start, count, step, steps, step_bytes);
    if (status == OPL_ERROR_NUMERIC || (status == OPL_OK && reaches_the_end(source, start, count)))
        watcher_warn(self->watcher, self->reader.source->name, &self->reader.windows);
    TRY(status);

    opl_view all = source->shape;
    all.data = step.data;
    for (int axis = 0; axis < step.rank; axis++)
        all.strides[source_axis(self, axis)] = step.strides[axis];
    if (self->step_axis >= 0)
        all.strides[self->step_axis] = (ptrdiff_t)step_bytes;
    *part = view_part(&all, within, count);
    return OPL_OK;
}

static bool uses_file(const opl_source *source, const char *path)
{
    return opl_source_uses_file(((const predicted *)source->state)->reader.source, path);
}

static opl_status plan_later_steps(predicted *self, const opl_options *options)
{
    const field_shape *input = &self->reader.shape, *output = &self->form.shape;
    size_t history = size_max(self->model->sides[SIDE_INPUT].trajectories.history, 1);
    bool lacks_grid = !shape_has_space_axes(input) || !shape_has_space_axes(output);
    if (lacks_grid && !shape_same_grid(input, output))
        return failure(
            OPL_ERROR_DATA,
            "--steps feeds predictions back in, but the model's inputs, '%s', and its outputs, '%s', "
            "are not on the same points; fit a model from one state to the next",
            self->model->sides[SIDE_INPUT].layout, self->model->sides[SIDE_OUTPUT].layout);
    if (input->axes != output->axes || (size_t)input->channels != history * (size_t)output->channels)
        return failure(OPL_ERROR_DATA,
                       "--steps feeds predictions back in, but the model's inputs have %d space axes and %d "
                       "channels and its outputs %d and %d; fit a model from one state to the next",
                       input->axes, input->channels, output->axes, output->channels);
    const json_t *channels[] = {side_dimension(&self->model->sides[SIDE_OUTPUT], 'c', 0),
                                side_dimension(&self->model->sides[SIDE_INPUT], 'c', 0)};
    size_t from, to;
    if (dimension_entry_moved(channels[0], channels[1], &from, &to))
        return failure(
            OPL_ERROR_DATA,
            "--steps feeds predictions back in, but %s is channel %zu of the model's outputs and %zu of "
            "its inputs; fit it with both in one order",
            dimension_entry_name(channels[0], from), from + 1, to + 1);
    field_shape window = *output;
    window.channels = input->channels;
    if (history > 1 && !shape_same_grid(input, &window))
        return failure(OPL_ERROR_DATA,
                       "a model with --history steps on from the states of %s and its own together, so they "
                       "need one grid; leave out --grid, or give the states on that grid",
                       self->reader.source->name);
    TRY(masks_require_feedback(self->model, self->mask, shape_values(output), &window));
    self->earlier = history - 1;
    bool single = self->form.array.type == OPL_FLOAT32;
    field_shape shapes[2] = {window, *output};
    TRY(self->model->kind->plan(self->model, shapes, (bool[]){single, single}, options, &self->later_plan));
    return watcher_follow_steps(self->watcher, self->model, shapes, options);
}

static opl_status add_step_axis(predicted *self, size_t steps, opl_view *shape)
{
    const layout *axes = &self->form.axes;
    if (shape->rank == OPL_MAX_RANK)
        return failure(OPL_ERROR_DATA, "%s leaves no axis for --steps; slice one away",
                       self->reader.source->name);
    self->step_axis = axes->sample_count ? axes->sample_axes[axes->sample_count - 1] + 1 : 0;
    for (int axis = 0; axis < axes->rank; axis++)
        shape->extents[source_axis(self, axis)] = self->form.array.extents[axis];
    shape->extents[self->step_axis] = steps;
    *shape = opl_view_dense(NULL, shape->type, shape->rank + 1, shape->extents);
    return OPL_OK;
}

static opl_status prepare(predicted *self, opl_source *inputs, window_choice start, size_t steps,
                          const opl_options *options, opl_view *shape)
{
    sample_reader *reader = &self->reader;
    side_request request = request_input(options, self->model->sides);
    request.windows = start;
    TRY(reader_open(reader, inputs, &request));
    TRY(reader_require_samples(reader));
    TRY(agreement_check_side(reader, &request, options));
    TRY(parameters_attach(reader, options->parameters, request.trained));
    TRY(agreement_check_parameters(reader, request.trained, options));
    TRY(missing_expect(reader, request.trained));
    TRY(prediction_form_of(self->model, &reader->source->shape, &reader->axes, &reader->shape, options,
                           &self->form));
    TRY(masks_of_predictions(self->model, reader, &self->form.shape, options, &self->mask));
    *shape = self->form.array;
    if (steps > 0)
        TRY(add_step_axis(self, steps, shape));
    field_shape shapes[2] = {reader->shape, self->form.shape};
    TRY(watcher_create(self->model, shapes, options, &self->watcher));
    if (steps > 1)
        TRY(plan_later_steps(self, options));
    if (options->spread)
        return spread_plan_create(self->model, shapes, options, &self->spreads);
    return self->model->kind->plan(self->model, shapes, (bool[]){reader->single, shape->type == OPL_FLOAT32},
                                   options, &self->first_plan);
}

static opl_status describe(opl_source *source, size_t steps, const opl_options *options)
{
    const predicted *self = source->state;
    for (int k = 0; k < self->form.axes.sample_count; k++)
        source->sample_axes |= 1U << source_axis(self, self->form.axes.sample_axes[k]);
    TRY(prediction_labels(self->model, &self->reader, &self->form, steps, options, &source->labels));
    return steps > 0 ? prediction_labels_add_steps(self->model, &self->reader, self->step_axis, steps,
                                                   source->labels)
                     : OPL_OK;
}

opl_status predicted_source_open(const opl_model *model, opl_source *inputs, window_choice start,
                                 size_t steps, const opl_options *options, opl_source **predictions)
{
    static const source_kind kind = {.read = read_predictions, .uses_file = uses_file, .release = release};
    predicted *self;
    ALLOCATE(self, 1);
    self->model = model;
    self->step_axis = -1;
    opl_view shape;
    opl_status status = prepare(self, inputs, start, steps, options, &shape);
    if (status != OPL_OK) {
        release(self);
        return status;
    }
    opl_source *made;
    TRY(source_create(&kind, self, "the prediction", &shape, &made));
    return HAND_OVER(describe(made, steps, options), made, predictions, opl_source_free);
}

opl_status opl_predict_source(const opl_model *model, opl_source *inputs, size_t steps,
                              const opl_options *options, opl_source **predictions)
{
    REQUIRE(model);
    REQUIRE(inputs);
    REQUIRE(predictions);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    if (chosen.spread && steps > 1)
        return failure(
            OPL_ERROR_ARGUMENT,
            "--spread is for one step from true states, and says nothing of how errors add up over "
            "--steps; leave one of them out");
    return predicted_source_open(model, inputs, WINDOW_LAST, steps, &chosen, predictions);
}
