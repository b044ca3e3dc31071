/* Matrix products whose rounding depends on neither threads nor batches. Hold BLAS to one thread around them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A row-major matrix, or its transpose. `rows` and `columns` are as stored. */
typedef struct {
    const double *values;
    size_t rows, columns;
    bool transposed;
} fast_operand;

static inline fast_operand fast_plain(const double *values, size_t rows, size_t columns)
{
    return (fast_operand){values, rows, columns, false};
}

static inline fast_operand fast_transposed(const double *values, size_t rows, size_t columns)
{
    return (fast_operand){values, rows, columns, true};
}

/* Each of `count` rows of `in` times the matrix, times `scale`. A row's result does not depend on the others. */
void fast_rows_times(fast_operand matrix, double scale, size_t count, const double *in, double *out,
                     double *work);
size_t fast_rows_work(fast_operand matrix); /* in doubles */

/* out = a b + keep out. */
void fast_product(fast_operand a, fast_operand b, double keep, double *out, int threads);
/* The same for a product known to be symmetric, of which only the upper triangle is sure to be written. */
void fast_symmetric_product(fast_operand a, fast_operand b, double keep, double *out, int threads);
