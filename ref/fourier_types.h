/* Grids and frequencies. Both are passed by value, so no write to memory can change one. */
#ifndef REF_FOURIER_TYPES_H
#define REF_FOURIER_TYPES_H

#include "complex_number.h"
#include <limits.h>

enum { REF_MAX_AXES = 4 };

/* Points are numbered in row-major order. Along axis a, point j sits at (j + offset[a]) / extent[a]. */
typedef struct {
    int axes;
    int extent[REF_MAX_AXES];
    double offset[REF_MAX_AXES];
} ref_grid;

/* The m of exp(2 pi i <m,x>). */
typedef struct {
    int along[REF_MAX_AXES];
} ref_frequency;

/* The caller's room for cos and sin of 2 pi <m,x>: one double each for every point of a grid. */
typedef struct {
    double *cosines, *sines;
} ref_wave;

#endif
