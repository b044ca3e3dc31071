/* Showing an experiment's curves, which are JSON objects as opl_experiment gives them. */
#pragma once

#include "plot/plot.h"
#include <jansson.h>

/* NaN for null. */
double curve_value(const json_t *curve, const char *key, size_t point);
size_t curve_points(const json_t *curve);

/* An array of arrays: the curves grouped by their text under `key`, in order. NULL if memory ran out. */
json_t *curves_grouped(const json_t *curves, const char *key);

/* Writes a row for each point. Returns false after reporting an error. */
bool curves_write_csv(const json_t *curves, const char *path);

/* Each of `panels` is an array of curves. */
plot_outcome curves_plot(const json_t *panels, const char *path);
void curves_print(const json_t *panels);
