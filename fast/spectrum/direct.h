/* The first few modes down each column of some real rows, by direct sums, where an FFT would mostly compute modes
 * to throw away. The result is a slab of complex numbers, one a column, for each mode. */
#ifndef FAST_SPECTRUM_DIRECT_H
#define FAST_SPECTRUM_DIRECT_H

#include "simd/kernels.h"
#include "support/fields.h"

typedef struct {
    const real_kernels *reals;
    bool inverse;
    size_t rows, columns; /* at least a vector of columns */
    size_t slabs, pitch;  /* modes 0 .. slabs - 1, so many complex numbers apart */
    bool cached;          /* as in direct_panel */

    /* direct_prepare sets the rest. */
    size_t groups, passes;
    size_t panels, panel_groups, longer_panels; /* the first few have one more group */
    bool wide;                                  /* a panel does not fit the cache */
    size_t scratch_bytes;
    void *waves; /* to free() */
} direct_plan;

/* How many times the rows are gone through for modes up to this one. */
size_t direct_passes(const real_kernels *reals, size_t largest_mode);

fast_status direct_prepare(direct_plan *plan);

/* As those of a lead_method (plan.h). */
deviations direct_analyse(const direct_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *slabs);
void direct_synthesise(const direct_plan *plan, void *slabs, double mean, const real_rows *field,
                       void *following);

/* exp(-2 pi i j / n) */
double _Complex direct_wave(size_t j, size_t n);

#endif
