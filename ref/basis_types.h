/* What the bases of fixed functions, and the linear maps between their codes, read. */
#ifndef REF_BASIS_TYPES_H
#define REF_BASIS_TYPES_H

#include <stddef.h>

typedef enum { REF_FOURIER, REF_SINE, REF_COSINE, REF_LEGENDRE } ref_family;

/* The points of one axis, with their quadrature weights. */
typedef struct {
    int count;
    const double *positions, *weights;
} ref_line;

/* Stored by rows. */
typedef struct {
    const double *entries;
    size_t rows, columns;
} ref_matrix;

#endif
