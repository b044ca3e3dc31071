/* The bands' field: how the misses vary over the points, and for each channel the multiple of that which covers enough. */
#pragma once

#include "assess/bands/misses.h"

/* Fills `spread`, a zeroed field on the outputs' grid. Missing points get NaN. */
opl_status widths_find(miss_source *source, const band_growth *growth, double coverage, double *spread);
