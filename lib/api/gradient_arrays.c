#include "api/gradient_arrays.h"
#include "data/missing.h"
#include "data/parameters.h"
#include "data/view.h"
#include "model/masks.h"
#include "support/options.h"
#include <stdlib.h>
#include <string.h>

/* The kinds work on a few samples at once in each thread. */
enum { GROUP = 8 };

typedef struct {
    const plan_outline *plan;
    rollout *later;
    size_t steps; /* at least 1 */
    bool has_step_axis;
    opl_source sources[2];
    sample_reader inputs, weights;
    bool *mask;            /* of the predictions */
    field_buffer copies;   /* of a batch's weights, if they cannot be used in place */
    double *by_parameters; /* [sample][parameter] */
    /* The gradient by what the reader of the inputs fetches. Unless that is the caller's array, it is in `own_values`. */
    opl_view by_fetched;
    void *own_values;
    scratch addresses;
} gradient_job;

static void job_release(gradient_job *job)
{
    reader_close(&job->inputs);
    reader_close(&job->weights);
    free(job->mask);
    field_buffer_release(&job->copies);
    free(job->by_parameters);
    free(job->own_values);
    free(job->addresses.data);
}

static opl_status require_result(const opl_view *result, const opl_view *like, const char *name)
{
    TRY(view_validate(result, name));
    if (result->type != OPL_FLOAT32 && result->type != OPL_FLOAT64)
        return failure(OPL_ERROR_ARGUMENT, "%s must be float32 or float64", name);
    if (!view_same_extents(result, like))
        return failure(OPL_ERROR_DATA, "%s has extents %s; give it theirs, %s", name,
                       view_extents_text(result).text, view_extents_text(like).text);
    if ((!result->data && view_elements(result)) || !view_is_aligned(result))
        return failure(OPL_ERROR_ARGUMENT, "%s needs data that is aligned to its element size", name);
    return OPL_OK;
}

static opl_status open_side(gradient_job *job, int s, const opl_view *array, const side_request *request)
{
    const char *name = s == SIDE_INPUT ? "the input array" : "the weight array";
    sample_reader *reader = s == SIDE_INPUT ? &job->inputs : &job->weights;
    const field_shape *planned = &job->plan->shapes[s];
    TRY(source_over_view(array, name, &job->sources[s]));
    TRY(reader_open(reader, &job->sources[s], request));
    if (memcmp(reader->shape.extents, planned->extents, sizeof planned->extents) != 0)
        return failure(OPL_ERROR_DATA, "%s is on %s, but the plan is for %s; make another plan", name,
                       shape_grid_text(&reader->shape).text, shape_grid_text(planned).text);
    reader->stored = reader->shape = *planned; /* a call gives no coordinates */
    return OPL_OK;
}

/* A rollout's steps are read as one more sample axis, the last. */
static opl_status open_weights(gradient_job *job, const opl_view *weights)
{
    side_request request = job->plan->requests[SIDE_OUTPUT];
    char letters[2 * OPL_MAX_RANK + 2];
    if (job->has_step_axis) {
        const char *usual = request.trained->layout, *last = strrchr(usual, 'n');
        int before = last ? (int)(last - usual) : 0;
        snprintf(letters, sizeof letters, "%.*sn%s", before, usual, usual + before);
        request.layout = letters;
    }
    return open_side(job, SIDE_OUTPUT, weights, &request);
}

static opl_status require_same_samples(const gradient_job *job)
{
    const sample_reader *inputs = &job->inputs, *weights = &job->weights;
    bool same = weights->count == inputs->count * job->steps;
    bool comparable = weights->axes.sample_count == inputs->axes.sample_count + job->has_step_axis;
    for (int k = 0; comparable && k < inputs->axes.sample_count; k++)
        same &= inputs->source->shape.extents[inputs->axes.sample_axes[k]] ==
                weights->source->shape.extents[weights->axes.sample_axes[k]];
    return same ? OPL_OK
                : failure(
                      OPL_ERROR_DATA,
                      "the weight array, %s read as '%s', does not have the samples of the input array, %s; "
                      "shape it as the predictions",
                      view_extents_text(&weights->source->shape).text, weights->axes.letters,
                      view_extents_text(&job->sources[SIDE_INPUT].shape).text);
}

static opl_status open_arrays(gradient_job *job, const gradient_arrays *arrays)
{
    const plan_outline *plan = job->plan;
    const side *trained = &plan->model->sides[SIDE_INPUT];
    opl_source parameters;
    TRY(open_side(job, SIDE_INPUT, arrays->inputs, &plan->requests[SIDE_INPUT]));
    TRY(open_weights(job, arrays->weights));
    TRY(require_same_samples(job));
    if (plan->parameters->data)
        TRY(source_over_view(plan->parameters, "the parameter array", &parameters));
    TRY(parameters_attach(&job->inputs, plan->parameters->data ? &parameters : NULL, trained));
    TRY(require_result(arrays->by_inputs, arrays->inputs, "the array for the inputs' gradient"));
    if (arrays->by_parameters && !trained->parameters)
        return failure(OPL_ERROR_ARGUMENT,
                       "the model was fitted without parameters; give NULL for their gradient");
    if (arrays->by_parameters)
        TRY(require_result(arrays->by_parameters, plan->parameters,
                           "the array for the parameters' gradient"));
    TRY(missing_expect(&job->inputs, trained));
    return masks_of_predictions(plan->model, &job->inputs, &plan->shapes[SIDE_OUTPUT], plan->options,
                                &job->mask);
}

/* Exactly `count` of them, with zeros at the missing points. */
static opl_status fetch_weights(gradient_job *job, size_t first, size_t count, fast_fields *weights)
{
    const field_shape *shape = &job->weights.shape;
    TRY(reader_fetch(&job->weights, first, count, weights));
    if (weights->count == count && !job->mask)
        return OPL_OK;
    TRY(field_buffer_reserve(&job->copies, shape, count, false));
    for (size_t i = 0, values = shape_values(shape); i < count; i++) {
        double *copy = job->copies.fields.samples[i];
        TRY(reader_fetch(&job->weights, first + i, count - i, weights));
        fields_load(weights, shape, 0, copy);
        for (size_t k = 0; job->mask && k < values; k++)
            copy[k] = job->mask[k] ? 0 : copy[k];
    }
    *weights = job->copies.fields;
    return OPL_OK;
}

static opl_status fetch_batch(gradient_job *job, size_t first, bool checks, sample_batch *batch)
{
    size_t cached = size_min(reader_batch_size(&job->inputs), reader_batch_size(&job->weights) / job->steps);
    size_t most = round_up(size_max(cached, 1), GROUP * (size_t)job->inputs.threads);
    TRY(reader_fetch_inputs(&job->inputs, first, size_min(most, job->inputs.count - first), batch));
    TRY(fetch_weights(job, first * job->steps, batch->inputs.count * job->steps, &batch->outputs));
    if (!checks)
        return OPL_OK;
    TRY(reader_require_finite(&job->inputs, &batch->inputs, first));
    return reader_require_finite(&job->weights, &batch->outputs, first * job->steps);
}

/* A failed call must write nothing, so if it writes as it goes, it first looks at every sample. */
static opl_status run_batches(gradient_job *job)
{
    const plan_outline *plan = job->plan;
    size_t count = job->inputs.count, columns = job->inputs.parameters.columns;
    bool looks_first = !job->own_values && !plan->options->scratch_predictions;
    sample_batch batch;
    for (size_t first = 0; looks_first && first < count; first += batch.inputs.count)
        TRY(fetch_batch(job, first, true, &batch));
    fast_fields targets;
    TRY(fields_of_array(&job->by_fetched, &job->inputs.axes, &job->addresses, &targets));
    ALLOCATE(job->by_parameters, count * columns);
    for (size_t first = 0; first < count; first += batch.inputs.count) {
        TRY(progress_report(plan->options, "differentiating", first, count));
        TRY(fetch_batch(job, first, !looks_first, &batch));
        input_gradients found = {job->inputs.mask.fetched, fields_slice(&targets, first, batch.inputs.count),
                                 job->by_parameters + first * columns};
        TRY(job->steps > 1 ? rollout_gradient(job->later, job->mask, &batch, &found)
                           : plan->model->kind->gradient(plan->kind_plan, &batch, &found));
    }
    return OPL_OK;
}

/* The model reads only the last window of each trajectory, whose states are its channels. */
static void store_window(const gradient_job *job, const opl_view *by_trajectories)
{
    const window_plan *windows = &job->inputs.windows;
    size_t start[OPL_MAX_RANK] = {0};
    opl_view wanted = *by_trajectories;
    start[windows->step_axis] = windows->first;
    wanted.extents[windows->step_axis] = windows->depth;
    opl_view last = view_part(by_trajectories, start, wanted.extents);
    view_clear(by_trajectories);
    for (size_t h = 0; h < windows->depth; h++) {
        opl_view state = windows_state(windows, &last, h),
                 channels = windows_channels(&job->inputs.axes, &job->by_fetched, &state, h);
        view_copy(&channels, &state);
    }
}

opl_status gradient_of_arrays(const plan_outline *plan, size_t steps, rollout *later,
                              const gradient_arrays *arrays)
{
    RELEASED_BY(job_release) gradient_job job = {plan, later, size_max(steps, 1), steps > 0};
    TRY(open_arrays(&job, arrays));
    if (job.inputs.count == 0)
        return OPL_OK;
    bool has_windows = *job.inputs.windows.form.layout;
    job.by_fetched = *arrays->by_inputs;
    if (has_windows || steps > 1) { /* a rollout can still overflow after its inputs have passed */
        job.by_fetched =
            layout_samples_outermost(&job.inputs.axes, &job.inputs.source->shape, arrays->by_inputs->type);
        job.by_fetched.data = job.own_values =
            allocate(view_elements(&job.by_fetched), opl_type_size(job.by_fetched.type));
        if (!job.own_values)
            return OPL_ERROR_MEMORY;
    }
    TRY(run_batches(&job));
    if (has_windows)
        store_window(&job, arrays->by_inputs);
    else if (job.own_values)
        view_copy(&job.by_fetched, arrays->by_inputs);
    opl_view rows = *plan->parameters;
    rows.data = job.by_parameters;
    if (arrays->by_parameters)
        view_copy(&rows, arrays->by_parameters);
    return OPL_OK;
}
