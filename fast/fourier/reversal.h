/* A prediction with its axes in reverse order, in which column-major fields are row-major. */
#pragma once

#include "fourier/fourier.h"

/* The arguments of fast_predictor_create. */
typedef struct {
    fast_grid input, output;
    int modes[FAST_MAX_AXES];
    const double complex *multiplier, *bias;
    fast_effort effort;
} predictor_recipe;

/* As Fortran's u(nx, ny) or u(channels, nx, ny), with or without ghost cells. */
bool is_column_major(const fast_grid *grid, const fast_fields *fields);
fast_fields reversed_fields(const fast_grid *grid, const fast_fields *fields);

/* Fills in the recipe for reversed fields, with `half` as H. Returns the memory of its multiplier and bias, to free(), or NULL
 * if there is none. */
void *reverse_recipe(const predictor_recipe *recipe, size_t half, predictor_recipe *reversed);
