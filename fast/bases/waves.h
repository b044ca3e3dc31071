/* The trigonometric families on a uniform line, through FFTW's real-to-real transforms. */
#pragma once

#include "../support/fields.h"
#include "functions.h"

typedef struct fast_waves fast_waves;

/* Whether there is a transform for these points. */
bool fast_waves_available(fast_family family, const fast_line *line);

/* The flags are those of fast_axis_create. Whatever it leaves in *made is the caller's to free, even if it fails. */
fast_status fast_waves_create(fast_functions functions, const fast_line *line, bool decodes, bool transposed,
                              fast_waves **made);
void fast_waves_free(fast_waves *waves);

/* One line, whose entries are `stride` apart on both sides. `work` is aligned to a cache line. */
void fast_waves_apply(const fast_waves *waves, size_t stride, const double *in, double *out, double *work);
size_t fast_waves_work(const fast_waves *waves); /* in doubles */
