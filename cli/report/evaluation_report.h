/* Showing an evaluation to a person. */
#pragma once

#include "oplearn.h"
#include <jansson.h>

/* One of its arrays. If it has none of that name, the data is NULL. */
opl_view evaluation_array(const opl_evaluation *evaluation, const char *name);

/* A sample's entry in one of its float64 columns. */
double sample_figure(const opl_evaluation *evaluation, const char *column, size_t sample);

/* "sample 7", "sample 7 at (1, 3)" with several sample axes, or "trajectory 2, step 5". */
typedef struct {
    char text[200];
} sample_name;
sample_name name_sample(const opl_evaluation *evaluation, size_t sample);

/* `report` is the evaluation's description. */
void print_evaluation(const opl_evaluation *evaluation, const json_t *report);
