/* The picture of an evaluation: a row each for its median and its worst sample, and one for all the samples. */
#pragma once

#include "support/positions.h"
#include <jansson.h>

/* The evaluation must have its examples, and `report` is its description. False after reporting an error. */
bool plot_evaluation(const opl_evaluation *evaluation, const json_t *report, const mesh_positions *mesh,
                     const char *subject, const char *path);
