/* Estimates of what each way to transform an axis takes, in processor cycles. They follow from the instruction set and the
 * caches, and never from a clock, so a processor always takes the same route and gives the same bytes.
 * `make bench-sweep` shows where they choose wrongly. */
#pragma once

#include "simd/kernels.h"

/* For each complex number of a row of this length. */
double fftw_cycles(size_t length, bool single);
double chirp_cycles(size_t length, bool single);
/* For each real of a line that FFTW takes whole. */
double line_fft_cycles(size_t length, bool single, bool inverse);

/* For the modes up to K of a whole real matrix, which is part of a field with so many points. Infinite if the table of
 * waves would dwarf the field. */
double sums_cycles(const kernel_set *kernels, bool single, size_t rows, size_t columns, size_t modes,
                   size_t points);

/* For direct_1d.c, which reads a line as a matrix: the divisor of its extent that makes the cheapest width. */
size_t line_columns(const kernel_set *kernels, bool single, size_t extent, size_t modes);
double line_sums_cycles(const kernel_set *kernels, bool single, size_t extent, size_t columns, size_t modes);

/* For taking so many reals through one light loop, such as a transposition. */
double copy_cycles(double reals, bool single);
