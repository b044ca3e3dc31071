/* A gradient from the caller's arrays into the caller's arrays, a batch at a time. */
#pragma once

#include "api/rollout_gradient.h"

/* As oplearn/gradient.h describes them. */
typedef struct {
    const opl_view *inputs, *weights, *by_inputs, *by_parameters;
} gradient_arrays;

/* Unless `steps` is 0, the weights have an axis of that length after their last sample axis. `later` serves if there are
 * several. */
opl_status gradient_of_arrays(const plan_outline *plan, size_t steps, rollout *later,
                              const gradient_arrays *arrays);
