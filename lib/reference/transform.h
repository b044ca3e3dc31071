/* The reference's transform, with the memory it works in. */
#pragma once

#include "reference/fields.h"

typedef struct {
    ref_grid grid;
    int channels, points;
    ref_frequency *modes;
    int mode_count;
    int capacity; /* samples at once */
    ref_wave wave;
    double *fields;            /* [sample][channel][point] */
    double *means;             /* [sample][channel] */
    ref_complex *coefficients; /* [mode][sample][channel] */
} ref_transformer;

/* For the half of the box that starts at the mean mode. `transformer` starts zeroed,
 * and is released whether or not this succeeds. */
opl_status ref_transformer_init(ref_transformer *transformer, const fast_grid *grid, const int *modes);
void ref_transformer_release(ref_transformer *transformer);

/* Fills `fields` and `means` with `count` samples, up to the capacity. OPL_ERROR_DATA if a value is not finite. */
opl_status ref_transformer_load(ref_transformer *transformer, const fast_fields *fields, size_t first,
                                int count);
/* Fills `coefficients` for the `count` samples loaded. */
void ref_transformer_compute(ref_transformer *transformer, int count);
