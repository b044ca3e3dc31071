/* Normal random numbers in bulk, where they would otherwise be most of the work of generating a field. */
#pragma once

#include "support/random.h"

/* Fills `values` with standard normal numbers. The first ones do not depend on `count`, and calls with even
 * counts give the same numbers as one call would. */
void normals_fill(random_stream *stream, size_t count, double *values);
