/* The second of two axes by direct sums, in place of an FFT of each slab. */
#ifndef FAST_SPECTRUM_DIRECT_SECOND_AXIS_H
#define FAST_SPECTRUM_DIRECT_SECOND_AXIS_H

#include "spectrum/plan.h"

/* Sets slab_sums and second_axis_bytes, and enlarges the store. The scratch is that large, and starts zeroed. */
fast_status second_axis_prepare(spectrum_plan *plan);

/* Between `count` slabs and the first entries of a chunk's complex plane. */
void second_axis_read(const spectrum_plan *plan, void *slabs, size_t count, double scale, void *scratch,
                      double *plane);
void second_axis_write(const spectrum_plan *plan, const double *plane, size_t count, void *scratch,
                       void *slabs);

#endif
