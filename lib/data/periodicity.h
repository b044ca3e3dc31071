/* Whether fields join up across the ends of an axis. One that is not periodic has a jump or a kink at that seam. */
#pragma once

#include "data/pairs.h"

/* Sums of squared second differences on each axis, taken as a ring: at the two points beside the seam, and at the next two. */
typedef struct {
    double at_seam[OPL_MAX_AXES], near_seam[OPL_MAX_AXES];
    /* The same of first differences: across the seam, and on each side of it. */
    double step_across[OPL_MAX_AXES], steps_beside[OPL_MAX_AXES];
} seam_bends;

/* Adds one channel of a field, in units of `unit`. Lines with missing points there are skipped. */
void seam_bends_add(const double *values, const field_shape *shape, double unit, seam_bends *sums);

/* `squares` is the sum of those fields' mean squares, in the same units. */
bool seam_is_smooth(const seam_bends *sums, int axis, double squares);

/* Judges each axis of one of the pairs' readers by the first few samples. Every rank must call it. */
opl_status periodic_axes_find(const sample_pairs *pairs, sample_reader *reader, const opl_options *options,
                              bool periodic[OPL_MAX_AXES]);

/* The same for whether the last point of an axis repeats the first, as it does if both lie on the domain's ends. */
opl_status repeated_ends_find(const sample_pairs *pairs, sample_reader *reader, const opl_options *options,
                              bool repeated[OPL_MAX_AXES]);
