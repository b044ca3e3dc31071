/* Averaging the samples' errors. */
#pragma once

#include "model/prediction.h"
#include "oplearn/predict.h"

/* An error_visitor whose context is an opl_errors, which starts as zeros. */
void errors_add(void *context, size_t sample, const sample_error *error);
/* Turns those sums into means. */
void errors_average(opl_errors *sums);
