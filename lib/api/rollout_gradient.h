/* The gradient of a rollout: forwards to keep every state, then backwards a step at a time. */
#pragma once

#include "api/plan.h"

typedef struct {
    const plan_outline *first; /* the plan of the first step */
    size_t steps, history;
    field_shape window; /* the input of a later step: `history` states on the outputs' grid */
    void *kind_plan;    /* of the later steps */
    /* [sample][history + steps][channel][point]: the states, and the derivatives by them. */
    scratch states, by_states;
    field_buffer by_window;
    scratch addresses, by_parameters, missing;
} rollout;

/* For several steps of a model that can be fed its own predictions, which are floats if `single`. The rollout is safe to release even if
 * this fails. */
opl_status rollout_create(const plan_outline *first, size_t steps, bool single, const opl_options *options,
                          rollout *made);
void rollout_release(rollout *r);

/* As model_kind's `gradient`, with weights for each step of each sample in turn. `mask` is that of the predictions.
 * The derivatives by the parameters are added to what is there. */
opl_status rollout_gradient(rollout *r, const bool *mask, const sample_batch *batch,
                            const input_gradients *found);
