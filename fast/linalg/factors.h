/* LAPACK's factorisations, on row-major matrices. Each holds BLAS to one thread and destroys its input. */
#pragma once

#include "../support/fields.h"

/* Replaces count <= length rows by orthonormal ones, the first k of which span the first k given. */
fast_status fast_orthonormal_rows(size_t count, size_t length, double *rows);

/* Replaces count <= length rows by their duals: A by (A A')^-1 A. FAST_NO_CONVERGENCE if A's condition number is
 * past the limit. */
fast_status fast_dual_rows(size_t count, size_t length, double largest_condition, double *rows);

/* From a symmetric matrix's upper triangle: the eigenvalues, largest first, and an eigenvector in each row. */
fast_status fast_eigenvectors(size_t size, double *matrix, double *values);

/* matrix[rows][columns] = left[rows][rank] diag(values) right[rank][columns], for the smaller extent as rank. */
fast_status fast_singular_vectors(size_t rows, size_t columns, double *matrix, double *left, double *values,
                                  double *right);
