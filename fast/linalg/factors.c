/* To LAPACK a row-major matrix is its transpose. */
#include "linalg/factors.h"
#include "support/blas_threads.h"
#include "support/buffer.h"
#include <cblas.h>
#include <lapacke.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* LAPACKE's own allocation prints when it fails, so the workspaces are made here. */
enum { QR_BLOCK = 64 };

/* Leaves Q in `rows`, and R in `triangle` unless that is NULL. */
static fast_status factor_qr(size_t count, size_t length, double *rows, double *triangle)
{
    double *scales = buffer_create(count, (QR_BLOCK + 1) * sizeof *scales), *work = scales;
    if (!scales)
        return FAST_NO_MEMORY;
    work += count;
    int m = (int)length, n = (int)count;
    fast_blas_serial_begin();
    LAPACKE_dgeqrf_work(LAPACK_COL_MAJOR, m, n, rows, m, scales, work, QR_BLOCK * n);
    if (triangle)
        LAPACKE_dlacpy_work(LAPACK_COL_MAJOR, 'U', n, n, rows, m, triangle, n);
    LAPACKE_dorgqr_work(LAPACK_COL_MAJOR, m, n, n, rows, m, scales, work, QR_BLOCK * n);
    fast_blas_serial_end();
    free(scales);
    return FAST_OK;
}

fast_status fast_orthonormal_rows(size_t count, size_t length, double *rows)
{
    return factor_qr(count, length, rows, NULL);
}

/* With `left` NULL, only the values. */
static fast_status decompose(int m, int n, double *matrix, double *left, double *values, double *right)
{
    int rank = m < n ? m : n, *integers = buffer_create(8 * (size_t)rank, sizeof *integers), info = -1;
    char job = left ? 'S' : 'N';
    double size = 0;
    LAPACKE_dgesdd_work(LAPACK_COL_MAJOR, job, m, n, matrix, m, values, left, m, right, rank, &size, -1,
                        integers);
    double *work = size > 0 && size < INT_MAX ? buffer_create((size_t)size, sizeof *work) : NULL;
    fast_blas_serial_begin();
    if (work && integers)
        info = LAPACKE_dgesdd_work(LAPACK_COL_MAJOR, job, m, n, matrix, m, values, left, m, right, rank, work,
                                   (int)size, integers);
    fast_blas_serial_end();
    fast_status status = !work || !integers ? FAST_NO_MEMORY : info ? FAST_NO_CONVERGENCE : FAST_OK;
    free(work);
    free(integers);
    return status;
}

fast_status fast_singular_vectors(size_t rows, size_t columns, double *matrix, double *left, double *values,
                                  double *right)
{
    return decompose((int)columns, (int)rows, matrix, right, values, left);
}

fast_status fast_dual_rows(size_t count, size_t length, double largest_condition, double *rows)
{
    double *triangle = buffer_zeroed(size_product(count, 2 * count + 1), sizeof *triangle);
    if (!triangle)
        return FAST_NO_MEMORY;
    double *copy = triangle + count * count, *values = copy + count * count;
    int m = (int)length, n = (int)count;
    fast_status status = factor_qr(count, length, rows, triangle);
    memcpy(copy, triangle, count * count * sizeof *copy);
    if (status == FAST_OK)
        status = decompose(n, n, copy, NULL, values, NULL);
    /* The rows are meant to be of unit size, so ones that all but vanish together are as bad. */
    if (status == FAST_OK && !(values[n - 1] * largest_condition >= (values[0] > 1 ? values[0] : 1)))
        status = FAST_NO_CONVERGENCE;
    fast_blas_serial_begin();
    if (status == FAST_OK)
        cblas_dtrsm(CblasColMajor, CblasRight, CblasUpper, CblasTrans, CblasNonUnit, m, n, 1, triangle, n,
                    rows, m);
    fast_blas_serial_end();
    free(triangle);
    return status;
}

static void reverse_order(size_t size, double *matrix, double *values)
{
    for (size_t i = 0, j = size - 1; i < j; i++, j--) {
        cblas_dswap((int)size, matrix + i * size, 1, matrix + j * size, 1);
        cblas_dswap(1, values + i, 1, values + j, 1);
    }
}

fast_status fast_eigenvectors(size_t size, double *matrix, double *values)
{
    size_t reals = 1 + (6 + QR_BLOCK) * size + 2 * size * size, wholes = 3 + 5 * size;
    double *work = reals < INT_MAX ? buffer_create(reals, sizeof *work) : NULL;
    int *integers = buffer_create(wholes, sizeof *integers);
    fast_status status = FAST_NO_MEMORY;
    if (work && integers) {
        fast_blas_serial_begin();
        int info = LAPACKE_dsyevd_work(LAPACK_COL_MAJOR, 'V', 'L', (int)size, matrix, (int)size, values, work,
                                       (int)reals, integers, (int)wholes);
        reverse_order(size, matrix, values);
        fast_blas_serial_end();
        status = info ? FAST_NO_CONVERGENCE : FAST_OK;
    }
    free(work);
    free(integers);
    return status;
}
