/* The prediction of kernel regression: a sum over the centres, and all their shifts, of the kernel times a code. */
#pragma once

#include "../linalg/products.h"
#include "kernel.h"

/* Immutable once made, so threads may share one. */
typedef struct {
    const fast_kernel *kernel;
    fast_kernel_family family;
    fast_points centres; /* without shifts, laid out as the coefficients are */
    double *
        coefficients; /* packed codes: [centre][entry], or [entry][centre] with shifts or fewer entries than centres */
} fast_expansion;

/* It copies the codes, [count][inputs.size] and [count][outputs.size], and is safe to release even if this fails. */
fast_status fast_expansion_create(const fast_kernel *kernel, fast_kernel_family family, size_t count,
                                  const double *centres, const double *coefficients,
                                  fast_expansion *expansion);
void fast_expansion_release(fast_expansion *expansion);

/* Doubles of aligned scratch, for up to `rows` rows. */
size_t fast_expansion_work(const fast_expansion *expansion, size_t rows);

/* No row's result depends on the others. Hold BLAS to one thread around it. */
void fast_expansion_apply(const fast_expansion *expansion, size_t rows, const double *points, double *outputs,
                          double *work);

/* The same, but it gives each point's squared distance from the nearest centre, or shifted copy of one. */
void fast_expansion_nearest(const fast_expansion *expansion, size_t rows, const double *points,
                            double *squares, double *work);

/* From the derivatives of a number by those outputs to those by the points, under the same rules. */
void fast_expansion_gradient(const fast_expansion *expansion, size_t rows, const double *points,
                             const double *by_outputs, double *by_points, double *work);
size_t fast_expansion_gradient_work(const fast_expansion *expansion, size_t rows);

/* Without shifts: the matrices with the centres as columns, and with their coefficients as rows. */
fast_operand expansion_centres(const fast_expansion *e);
fast_operand expansion_coefficients(const fast_expansion *e);

/* A point's squared norm. BLAS's may round by the point's alignment, and so by its place in a batch. */
double expansion_square(const double *point, size_t size);
