/* The definitions of spec/, computed with MPFR and rounded once. They call nothing in ref/. */
#pragma once

#include "ref/fourier_types.h"
#include <stdbool.h>

ref_complex exact_coefficient(ref_grid grid, ref_frequency m, const double *field, int points);

/* The variance if `centred`. */
double exact_mean_square(const double *field, int points, bool centred);

double exact_series(ref_grid grid, const ref_frequency *modes, const ref_complex *spectrum, int count, int x);

/* bias + the sum of row[j] input[j]. */
ref_complex exact_affine(const ref_complex *row, const ref_complex *input, int count, ref_complex bias);

/* The sum of x[i] conj(y[i]), about their means if `centred`. */
ref_complex exact_moment(const ref_complex *x, const ref_complex *y, int count, bool centred);
