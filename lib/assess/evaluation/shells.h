/* A field's mean square, split by shell. Shell m has the modes whose largest number of waves along an axis is m. */
#pragma once

#include "kinds/coded/bases/basis.h"

typedef struct {
    size_t count; /* of shells */

    /* The rest is private. */
    int axes;
    size_t points;
    axis_step steps[OPL_MAX_AXES];
    size_t modes[OPL_MAX_AXES];
    bool periodic[OPL_MAX_AXES], has_nyquist[OPL_MAX_AXES];
    double *fields[2], *work;
} shell_transform;

/* An axis that is not periodic is expanded in cosines, which see no jump between its ends, as if its points were evenly
 * spaced. The transform starts zeroed, and is safe to release even if this fails. */
opl_status shells_open(shell_transform *transform, const field_shape *shape, const bool *periodic);
void shells_release(shell_transform *transform);

/* Adds `weight` times the spectrum of one channel to `shells`. Missing points count as the mean of the others. */
void shells_add(shell_transform *transform, const double *values, double weight, double *shells);
