/* Moving grids, modes and fields to and from the reference's types. */
#pragma once

#include "fast/fourier/fourier.h"
#include "oplearn/status.h"
#include "ref/fit_types.h"

/* The reference counts in ints. These fail on sizes past an int, so that their results meet its preconditions.
 * `box` gets a list of all the modes -K..K, and `half` those from the mean mode on. Both are to free(). */
opl_status ref_require_countable(size_t count, const char *what);
opl_status ref_grid_of(const fast_grid *grid, ref_grid *converted);
opl_status ref_box_of(const int *modes, int axes, ref_frequency **box, int *size);
opl_status ref_half_box_of(const int *modes, int axes, ref_frequency **half, int *count);

/* How many samples to take at once, if each needs `per_sample` elements of an array. */
opl_status ref_samples_at_once(size_t per_sample, int *samples);

/* One channel of one sample, from values in row-major order. */
void ref_write_field(const fast_fields *fields, size_t sample, int channel, ref_grid grid,
                     const double *values);

/* Fills values[sample][channel][point]. OPL_ERROR_DATA if one is not finite. */
opl_status ref_read_samples(const fast_fields *fields, size_t first, int count, ref_side of, double *values);
