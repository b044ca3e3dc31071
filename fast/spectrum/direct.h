/* The first few Fourier modes of each column of a real matrix, by direct sums of values times sines and cosines,
 * where an FFT would mostly compute modes to throw away. Each mode gives a slab: a complex number per column. */
#pragma once

#include "simd/kernels.h"
#include "support/fields.h"

typedef struct {
    const real_kernels *reals;
    bool inverse;
    size_t rows, columns; /* the columns must fill at least one vector */
    size_t slabs, pitch;  /* modes 0 .. slabs - 1 are kept, `pitch` complex numbers apart */
    bool cached; /* as in direct_panel (simd/kernels.h), which also defines groups, passes and panels */

    /* direct_prepare sets the rest. */
    size_t groups, passes;
    size_t panels, panel_groups, longer_panels; /* the first longer_panels have one more group */
    bool wide;                                  /* the rows are too long for a panel to fit the cache */
    size_t scratch_bytes;
    void *waves; /* the table of sines and cosines, to free() */
} direct_plan;

/* How many passes over the rows it takes to get the modes up to this one. */
size_t direct_passes(const real_kernels *reals, size_t largest_mode);

fast_status direct_prepare(direct_plan *plan);

/* The arguments are those of lead_method's `analyse` and `synthesise` (plan.h). */
deviations direct_analyse(const direct_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *slabs);
void direct_synthesise(const direct_plan *plan, void *slabs, double mean, const real_rows *field,
                       void *following);

/* exp(-2 pi i j / n) */
double _Complex direct_wave(size_t j, size_t n);
