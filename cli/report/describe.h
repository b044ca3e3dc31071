/* Showing a model to a person. */
#pragma once

#include "oplearn.h"
#include <jansson.h>
#include <math.h>

/* Parses JSON text that the library returned, and frees the text. NULL if memory ran out. */
json_t *parse_and_free(char *text);

/* What an object holds at `key`: NULL, or 0, if it is absent or of another type. */
static inline const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* The same for a figure that may not exist: NaN, where JSON has null. */
static inline double number_or_nan(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static inline double figure_at(const json_t *object, const char *key)
{
    return number_or_nan(json_object_get(object, key));
}

/* The library's descriptions, parsed; NULL if memory ran out. */
json_t *model_description(const opl_model *model);
json_t *accumulator_description(const opl_accumulator *accumulator);

/* {"path", "shape", "type"} of an array that a command wrote. */
json_t *written_description(const char *path, const opl_view *shape);
/* A list of extents. */
json_t *shape_description(const opl_view *shape);
/* As in "float64 (100, 128)". */
void print_type_and_shape(const opl_view *shape);

/* A line each for the data, the model, its modes and its training error. */
void print_model_summary(const json_t *description);

/* Prints an array's numbers or words with `separator` between them. */
void print_joined(const json_t *array, const char *separator);
