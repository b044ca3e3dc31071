/* Small files for the tests in C. */
#pragma once

#include "tests/support/testing.h"

enum { MOST_SAMPLES = 40 };

/* The same seeded noise on each call, with extents (samples, 6, 4). */
opl_view sample_fields(size_t samples);

/* Writes those fields as "y" and returns the path, or NULL if this build lacks the format. */
const char *sample_file(const char *name, size_t samples);

/* Data names of the files in fixtures/ that this build reads, each of extents (4, 3, 5). Ends with NULL. */
extern const char *const fixture_names[];
