/* Moving grids, modes and fields to and from the reference's types. */
#pragma once

#include "fast/fourier/fourier.h"
#include "oplearn/status.h"
#include "ref/fourier_types.h"

/* The reference counts in ints. These two fail on sizes past an int, so that their results meet its
 * preconditions. `box` gets a list of all the modes -K..K, to free(). */
opl_status ref_grid_of(const fast_grid *grid, ref_grid *converted);
opl_status ref_box_of(const int *modes, int axes, ref_frequency **box, int *size);

/* How many samples to take at once, if each needs `per_sample` elements of an array. */
opl_status ref_samples_at_once(size_t per_sample, int *samples);

/* One channel of one sample, in row-major order. Reading returns whether every value is finite; writing takes
 * values that are `step` apart. */
bool ref_read_field(const fast_fields *fields, size_t sample, int channel, ref_grid grid, double *values);
void ref_write_field(const fast_fields *fields, size_t sample, int channel, ref_grid grid,
                     const double *values, size_t step);
