/* The settings of a least-squares solve, for every model that has one. */
#pragma once

#include "backend/operations.h"
#include "model/model.h"

/* The options that only a solve reads, as a list for model_kind.options, map_info.options or options_record. */
#define SOLVE_OPTIONS "bound ridge rcond"

/* `roundoff` and `points` describe the inputs, as in solve_request. */
solve_request solve_request_for(const opl_options *options, double roundoff, size_t points);

/* Replaces those options, and the bias, with the ones that the model was fitted with. */
void solve_options_restore(const opl_model *model, opl_options *options);

/* True if the model has either the setting or the array, so that losing the other is noticed. */
bool model_has_bias(const opl_model *model);
