/* A watcher is shown the inputs that a model is applied to, and then warns once, naming those that are unfamiliar
 * (familiarity.h). Every function takes a NULL watcher, and then does nothing. */
#pragma once

#include "model/model.h"

typedef struct input_watcher input_watcher;

/* `shapes` are as for a kind's plan. *watcher is NULL if the model has no record, or the options no warning callback. */
opl_status watcher_create(const opl_model *model, const field_shape shapes[2], const opl_options *options,
                          input_watcher **watcher);
/* For a rollout: prepares for the steps after the first, which have these shapes. */
opl_status watcher_follow_steps(input_watcher *watcher, const opl_model *model, const field_shape shapes[2],
                                const opl_options *options);
void watcher_free(input_watcher *watcher);

/* Shows it a batch that `reader` fetched. A sample counts once, however often it is shown. */
opl_status watcher_see(input_watcher *watcher, const sample_reader *reader, const sample_batch *batch);
/* Shows it the batch's i-th input, as that of `sample` at a `step` that counts from 1. */
opl_status watcher_see_one(input_watcher *watcher, const sample_batch *batch, size_t i, size_t sample,
                           size_t step);

/* Warns if any input was unfamiliar, and from then on ignores what it is shown. `name` is that of the inputs. `windows`
 * are their reader's, or NULL if they are not trajectories. */
void watcher_warn(input_watcher *watcher, const char *name, const window_plan *windows);
