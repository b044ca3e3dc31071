#include "api/rollout_gradient.h"
#include "model/masks.h"
#include <stdlib.h>
#include <string.h>

opl_status rollout_create(const plan_outline *first, size_t steps, bool single, const opl_options *options,
                          rollout *made)
{
    const opl_model *model = first->model;
    const field_shape *state = &first->shapes[SIDE_OUTPUT];
    *made = (rollout){first, steps, size_max(model->sides[SIDE_INPUT].trajectories.history, 1), *state};
    made->window.channels = first->shapes[SIDE_INPUT].channels;
    return model->kind->plan(model, (field_shape[]){made->window, *state}, (bool[]){single, single}, options,
                             &made->kind_plan);
}

void rollout_release(rollout *r)
{
    if (r->kind_plan)
        r->first->model->kind->plan_free(r->kind_plan);
    field_buffer_release(&r->by_window);
    free(r->states.data);
    free(r->by_states.data);
    free(r->addresses.data);
    free(r->by_parameters.data);
    free(r->missing.data);
}

static size_t state_values(const rollout *r)
{
    return shape_values(&r->first->shapes[SIDE_OUTPUT]);
}

static double *state_in(const rollout *r, const scratch *states, size_t sample, size_t state)
{
    return (double *)states->data + (sample * (r->history + r->steps) + state) * state_values(r);
}

/* Each sample's states from this one on, as the fields of one side. They last until the next call for that side. */
static fast_fields fields_from(const rollout *r, const scratch *states, size_t state, int s)
{
    fast_fields fields = r->by_window.fields;
    void **addresses = (void **)r->addresses.data + (size_t)s * fields.count;
    for (size_t i = 0; i < fields.count; i++)
        addresses[i] = state_in(r, states, i, state);
    fields.samples = addresses;
    return fields;
}

/* Step t reads the states from t on, and predicts the state history + t. */
static sample_batch step_inputs(const rollout *r, const sample_batch *batch, size_t t)
{
    sample_batch step = *batch;
    if (t > 0)
        step.inputs = fields_from(r, &r->states, t, SIDE_INPUT);
    return step;
}

static opl_status reserve(rollout *r, const bool *mask, size_t count)
{
    size_t values = state_values(r), all = size_product(size_product(count, r->history + r->steps), values);
    TRY(scratch_reserve(&r->states, all, sizeof(double)));
    TRY(scratch_reserve(&r->by_states, all, sizeof(double)));
    TRY(field_buffer_reserve(&r->by_window, &r->window, count, false));
    TRY(scratch_reserve(&r->addresses, 2 * count, sizeof(void *)));
    TRY(scratch_reserve(&r->by_parameters, count * (size_t)r->first->model->sides->parameters,
                        sizeof(double)));
    TRY(scratch_reserve(&r->missing, r->history, values));
    for (size_t h = 0; mask && h < r->history; h++)
        memcpy((bool *)r->missing.data + h * values, mask, values);
    return OPL_OK;
}

/* No step reads the last state, so it is left out. */
static opl_status go_forwards(const rollout *r, const bool *mask, const sample_batch *batch)
{
    const opl_model *model = r->first->model;
    const field_shape *shape = &r->first->shapes[SIDE_OUTPUT];
    for (size_t i = 0; r->history > 1 && i < batch->inputs.count; i++)
        fields_load(&batch->inputs, &r->window, i, state_in(r, &r->states, i, 0));
    for (size_t t = 0; t + 1 < r->steps; t++) {
        sample_batch step = step_inputs(r, batch, t);
        fast_fields next = fields_from(r, &r->states, r->history + t, SIDE_OUTPUT);
        TRY(model->kind->predict(t ? r->kind_plan : r->first->kind_plan, &step, &next));
        TRY(masks_mark_predictions(model, mask, &next, shape));
    }
    return OPL_OK;
}

static void add(size_t count, const double *terms, double *sums)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        sums[i] += terms[i];
}

static opl_status go_backwards(const rollout *r, const bool *mask, const sample_batch *batch,
                               const input_gradients *found)
{
    const opl_model *model = r->first->model;
    size_t count = batch->inputs.count, window = shape_values(&r->window);
    const bool *missing = mask ? r->missing.data : NULL; /* of a window */
    for (size_t i = 0; i < count; i++) {
        memset(state_in(r, &r->by_states, i, 0), 0, window * sizeof(double));
        for (size_t t = 0; t < r->steps; t++)
            fields_load(&batch->outputs, &r->first->shapes[SIDE_OUTPUT], i * r->steps + t,
                        state_in(r, &r->by_states, i, r->history + t));
    }
    for (size_t t = r->steps; t-- > 0;) {
        sample_batch step = step_inputs(r, batch, t);
        step.outputs = fields_from(r, &r->by_states, r->history + t, SIDE_OUTPUT);
        /* Without history, the first step's inputs may be on a grid of their own, and no other step reads them. */
        bool is_alone = t == 0 && r->history == 1;
        input_gradients part = {t ? missing : found->missing,
                                is_alone ? found->by_inputs : r->by_window.fields, r->by_parameters.data};
        TRY(model->kind->gradient(t ? r->kind_plan : r->first->kind_plan, &step, &part));
        add(count * (size_t)model->sides->parameters, part.by_parameters, found->by_parameters);
        for (size_t i = 0; !is_alone && i < count; i++)
            add(window, part.by_inputs.samples[i], state_in(r, &r->by_states, i, t));
    }
    for (size_t i = 0; r->history > 1 && i < count; i++)
        fields_store(&found->by_inputs, &r->window, i, state_in(r, &r->by_states, i, 0));
    return OPL_OK;
}

opl_status rollout_gradient(rollout *r, const bool *mask, const sample_batch *batch,
                            const input_gradients *found)
{
    TRY(reserve(r, mask, batch->inputs.count));
    opl_status status = go_forwards(r, mask, batch);
    if (status == OPL_OK)
        status = go_backwards(r, mask, batch, found);
    return status == OPL_ERROR_DATA
               ? failure(OPL_ERROR_NUMERIC, "the rollout or its gradient overflows; use fewer --steps")
               : status;
}
