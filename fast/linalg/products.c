#include "linalg/products.h"
#include "simd/kernels.h"
#include "simd/network/kernels.h"
#include "support/blas_threads.h"
#include "support/buffer.h"
#include <cblas.h>
#include <string.h>

/* A matrix that stays in cache is applied a row at a time. A larger one is applied to groups of a fixed size,
 * since BLAS picks its kernel, and so its rounding, by the shape. */
enum { CACHED_ENTRIES = 1 << 16, GROUP = 8, BLOCK = 256 };

static size_t height_of(fast_operand m)
{
    return m.transposed ? m.columns : m.rows;
}

static size_t width_of(fast_operand m)
{
    return m.transposed ? m.rows : m.columns;
}

static CBLAS_TRANSPOSE form_of(fast_operand m)
{
    return m.transposed ? CblasTrans : CblasNoTrans;
}

static bool is_cached(fast_operand matrix)
{
    return matrix.rows * matrix.columns <= CACHED_ENTRIES;
}

size_t fast_rows_work(fast_operand matrix)
{
    return is_cached(matrix) ? 0 : GROUP * (matrix.rows + matrix.columns);
}

static void row_times(fast_operand matrix, double scale, const double *in, double *out)
{
    const network_kernels *kernels = kernels_chosen()->network;
    memset(out, 0, width_of(matrix) * sizeof *out);
    if (kernels->calls_blas)
        cblas_dgemv(CblasRowMajor, matrix.transposed ? CblasNoTrans : CblasTrans, (int)matrix.rows,
                    (int)matrix.columns, 1, matrix.values, (int)matrix.columns, in, 1, 1, out, 1);
    else
        (matrix.transposed ? kernels->dot_matrix : kernels->add_matrix)(matrix.rows, matrix.values, in,
                                                                        matrix.columns, out);
    for (size_t i = 0; scale != 1 && i < width_of(matrix); i++)
        out[i] *= scale;
}

static void group_times(fast_operand matrix, double scale, const double *in, double *out)
{
    int depth = (int)height_of(matrix), width = (int)width_of(matrix);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, form_of(matrix), GROUP, width, depth, scale, in, depth,
                matrix.values, (int)matrix.columns, 0, out, width);
}

void fast_rows_times(fast_operand matrix, double scale, size_t count, const double *in, double *out,
                     double *work)
{
    size_t depth = height_of(matrix), width = width_of(matrix), row = 0;
    if (is_cached(matrix)) {
        for (; row < count; row++)
            row_times(matrix, scale, in + row * depth, out + row * width);
        return;
    }
    for (; row + GROUP <= count; row += GROUP)
        group_times(matrix, scale, in + row * depth, out + row * width);
    size_t left = count - row;
    if (left == 0)
        return;
    memcpy(work, in + row * depth, left * depth * sizeof *work);
    memset(work + left * depth, 0, (GROUP - left) * depth * sizeof *work);
    group_times(matrix, scale, work, work + GROUP * depth);
    memcpy(out + row * width, work + GROUP * depth, left * width * sizeof *work);
}

static void tiled_product(fast_operand a, fast_operand b, double keep, bool upper, double *out, int threads)
{
    size_t height = height_of(a), width = width_of(b);
    size_t across = divide_up(width, BLOCK), tiles = divide_up(height, BLOCK) * across;
#pragma omp parallel for schedule(dynamic) num_threads(fast_blas_threads(size_min(threads, tiles)))
    for (size_t tile = 0; tile < tiles; tile++) {
        size_t row = tile / across * BLOCK, column = tile % across * BLOCK;
        if (upper && column < row)
            continue;
        cblas_dgemm(CblasRowMajor, form_of(a), form_of(b), (int)size_min(BLOCK, height - row),
                    (int)size_min(BLOCK, width - column), (int)width_of(a), 1,
                    a.values + (a.transposed ? row : row * a.columns), (int)a.columns,
                    b.values + (b.transposed ? column * b.columns : column), (int)b.columns, keep,
                    out + row * width + column, (int)width);
    }
}

void fast_product(fast_operand a, fast_operand b, double keep, double *out, int threads)
{
    tiled_product(a, b, keep, false, out, threads);
}

void fast_symmetric_product(fast_operand a, fast_operand b, double keep, double *out, int threads)
{
    tiled_product(a, b, keep, true, out, threads);
}
