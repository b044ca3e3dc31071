/* Showing an experiment's curves, which are JSON objects as opl_experiment gives them. */
#pragma once

#include <jansson.h>

/* An array of arrays: the curves grouped by their text under `key`, in order. NULL if memory ran out. */
json_t *curves_grouped(const json_t *curves, const char *key);

/* Each of `panels` is an array of curves. */
void curves_print(const json_t *panels);
