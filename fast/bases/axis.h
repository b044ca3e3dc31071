/* Encoding and decoding along one axis of an array. */
#pragma once

#include "../support/fields.h"
#include "functions.h"

/* Immutable, so threads may share one. */
typedef struct fast_axis fast_axis;

/* An encoder goes from values on the line to the coefficients of their weighted least-squares fit. Waves that a
 * uniform line is too coarse for get zero. FAST_NO_CONVERGENCE if the line cannot otherwise tell the functions apart.
 * A decoder goes from coefficients to the values of their series on the line.
 * With `transposed` it goes the same way, but by the transpose of the other one's matrix. */
fast_status fast_axis_create(fast_functions functions, const fast_line *line, bool decodes, bool transposed,
                             fast_axis **made);

/* Transforms the middle axis of in[outer][.][inner] into that of out[outer][.][inner]. `work` is fast_axis_work
 * doubles, aligned to a cache line. Hold BLAS to one thread (support/blas_threads.h) around it. */
void fast_axis_apply(const fast_axis *axis, size_t outer, size_t inner, const double *in, double *out,
                     double *work);
size_t fast_axis_work(const fast_axis *axis);

/* About how much an encoder's fit can magnify rounding errors: 1 for orthogonal functions, and for a decoder. */
double fast_axis_gain(const fast_axis *axis);

void fast_axis_free(fast_axis *axis);
