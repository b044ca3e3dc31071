/* An input's parameters are the columns of a side without axes, and those that --parameters puts beside it. Each is
 * coded less its training mean and over its standard deviation, so that its units do not matter. */
#pragma once

#include "kinds/coded/codes/side.h"
#include <float.h>

/* A parameter that stays within this share of its size from the middle of its range varies only by rounding. */
#define CONSTANT_WITHIN (2 * DBL_EPSILON)

/* Finds the units from all ranks' samples, adds them to the model, and points the inputs' side to them. */
opl_status parameters_fit(sample_pairs *pairs, const opl_options *options, coded_side *input,
                          opl_model *model);

/* The same from a model, which may be damaged. */
opl_status parameters_bind(const opl_model *model, coded_side *input);

/* Calls `visit` with the parameters of each of this rank's samples, as they were given. */
typedef void (*parameter_visitor)(void *context, const double *row);
opl_status parameters_for_each(sample_pairs *pairs, const parameter_units *units, parameter_visitor visit,
                               void *context);

/* The code of parameter j. That of one that never varied is 0. */
static inline double parameter_code(const parameter_units *units, size_t j, double value)
{
    return units->deviations[j] > 0 ? (value - units->means[j]) / units->deviations[j] : 0 * value;
}

/* From the derivative by that code to the derivative by the parameter. */
static inline double parameter_derivative(const parameter_units *units, size_t j, double by_code)
{
    return units->deviations[j] > 0 ? by_code / units->deviations[j] : 0;
}

/* fields_load for a side's encoder, which takes the columns of an input standardised. */
void side_load(const coded_side *coded, const fast_fields *fields, const field_shape *grid, size_t sample,
               double *field);

/* Turns `rows` codes of fields into whole codes (side_whole_code), in place. Row r goes with rows_beside[r]. */
void parameters_append(const coded_side *input, void *const *rows_beside, size_t rows, double *codes);
