/* Families of functions that are orthonormal on [0, 1], and the points they are sampled on. */
#pragma once

#include <stdbool.h>

typedef enum {
    FAST_FOURIER, /* k = -K..K: sqrt(2) sin(2 pi |k| x) below zero, 1, then sqrt(2) cos(2 pi k x) */
    FAST_SINE,    /* k = 1..K: sqrt(2) sin(pi k x) */
    FAST_COSINE,  /* k = 0..K: 1, then sqrt(2) cos(pi k x) */
    FAST_LEGENDRE /* k = 0..K: sqrt(2k + 1) P_k(2x - 1) */
} fast_family;

/* Functions first .. first + count - 1 of a family. */
typedef struct {
    fast_family family;
    int first, count;
} fast_functions;

/* The points of one axis. */
typedef struct {
    int count;
    const double *positions; /* increasing, in [0, 1] */
    const double *weights;   /* of the quadrature */
    int intervals;           /* 0 unless point j is at (j + offset) / intervals */
    double offset;
} fast_line;

/* Fills table[functions.count][line->count]. */
void fast_tabulate(fast_functions functions, const fast_line *line, double *table);
