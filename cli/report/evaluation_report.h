/* Showing an evaluation to a person. */
#pragma once

#include "oplearn.h"
#include <jansson.h>

/* `report` is the evaluation's description. */
void print_evaluation(const opl_evaluation *evaluation, const json_t *report);
