/* The first few Fourier modes of each column of a real matrix, by direct sums of values times sines and cosines,
 * where an FFT would mostly compute modes to throw away. direct_panel (simd/kernels.h) defines the terms. */
#pragma once

#include "simd/kernels.h"
#include "support/fields.h"

typedef struct {
    const real_kernels *reals;
    bool inverse;
    size_t rows, columns; /* a matrix may have fewer columns */
    size_t modes;         /* K */

    /* direct_prepare sets the rest. */
    size_t groups, panels;
    size_t scratch_bytes; /* a multiple of the cache line */
    void *waves;          /* the table of sines and cosines, to free() */
} direct_plan;

size_t direct_groups(size_t rows);
/* How many parts are summed to get the modes up to this one. They come in whole blocks. */
size_t direct_part_count(size_t rows, size_t modes);
/* The most columns to take at once, if their rows come from memory. Only the plan's first fields need be set. */
size_t direct_strip_columns(const direct_plan *plan);

fast_status direct_prepare(direct_plan *plan);

/* The 2 K + 1 parts of a matrix with so many columns, in the scratch. That is one thread's, and starts zeroed. */
real_rows direct_parts(const direct_plan *plan, size_t columns, void *scratch);

/* From a matrix less the pivot to its parts. Returns the sum of its squares. `following` is the data of the matrix that
 * comes next, to prefetch; NULL prefetches nothing, not even of this one. */
double direct_analyse(const direct_plan *plan, const real_rows *matrix, void *following, double pivot,
                      void *scratch);
/* From the parts to a matrix, plus the mean. */
void direct_synthesise(const direct_plan *plan, double mean, void *scratch, const real_rows *matrix,
                       void *following);

/* The sum of all the values that gave these parts. */
double direct_total(const direct_plan *plan, const real_rows *parts);

/* exp(-2 pi i j / n) */
double _Complex direct_wave(size_t j, size_t n);
