/* Showing a model to a person. */
#ifndef CLI_REPORT_DESCRIBE_H
#define CLI_REPORT_DESCRIBE_H

#include "oplearn.h"
#include <jansson.h>

/* The library's descriptions, parsed; NULL if memory ran out. */
json_t *model_description(const opl_model *model);
json_t *accumulator_description(const opl_accumulator *accumulator);

/* A line each for the data, the model, its modes and its training error. */
void print_model_summary(const json_t *description);

/* Warns of a fit that is unlikely to be what was wanted. */
void warn_about_fit(const json_t *description, int quiet);

/* Prints an array's numbers or words with `separator` between them. */
void print_joined(const json_t *array, const char *separator);

#endif
