/* Reading positions along an axis from a file. */
#pragma once

#include "oplearn.h"
#include <stdbool.h>

bool holds_positions(opl_type type);

/* Reads the whole of one axis, at the entries `start` of the others. Returns an exit code, having printed any failure. */
int read_along(opl_source *source, const size_t *start, int axis, double *values);
