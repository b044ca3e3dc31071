#include "kernel/kernel.h"
#include "simd/kernels.h"
#include "support/blas_threads.h"
#include "support/buffer.h"
#include "support/planner.h"
#include <cblas.h>
#include <fftw3.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_VALUES = 2048, GRAM_ROWS = 32, LINE = CACHE_LINE / sizeof(double) };

/* A block is [shift][centre]. Its FFTs take each two centres as one complex number, since FFTW's complex transforms are
 * vectorised across a batch and its real ones are not. */
static fast_status make_plans(fast_kernel *kernel)
{
    const fast_code_layout *layout = &kernel->inputs.layout;
    int extents[FAST_MAX_AXES], rank = 0, pairs = (int)kernel->block / 2;
    for (int a = 0; a < layout->axes; a++)
        if (layout->shifts[a] > 1)
            extents[rank++] = layout->shifts[a];
    fftw_complex *block = buffer_create(kernel->work, sizeof(double));
    if (block && fast_planner_has_room(kernel->inputs.shifts)) {
        fast_planner_lock();
        kernel->to_shifts = fftw_plan_many_dft(rank, extents, pairs, block, NULL, pairs, 1, block, NULL,
                                               pairs, 1, FFTW_BACKWARD, FFTW_ESTIMATE);
        kernel->to_classes = fftw_plan_many_dft(rank, extents, pairs, block, NULL, pairs, 1, block, NULL,
                                                pairs, 1, FFTW_FORWARD, FFTW_ESTIMATE);
        fast_planner_unlock();
    }
    free(block);
    return kernel->to_shifts && kernel->to_classes ? FAST_OK : FAST_NO_MEMORY;
}

fast_status fast_kernel_create(const fast_code_layout *inputs, const fast_code_layout *outputs,
                               fast_kernel *kernel)
{
    *kernel = (fast_kernel){0};
    if (fast_classes_create(inputs, &kernel->inputs) || fast_classes_create(outputs, &kernel->outputs))
        return FAST_NO_MEMORY;
    kernel->systems = buffer_create(kernel->outputs.count, sizeof *kernel->systems);
    if (!kernel->systems)
        return FAST_NO_MEMORY;
    for (size_t q = 0; q < kernel->outputs.count; q++)
        if (class_entries(&kernel->outputs, q))
            kernel->systems[kernel->system_count++] = q;
    size_t shifts = kernel->inputs.shifts;
    if (shifts == 1)
        return FAST_OK;
    kernel->rows = buffer_create(2 * kernel->inputs.count, sizeof *kernel->rows);
    if (!kernel->rows)
        return FAST_NO_MEMORY;
    for (size_t q = 0; q < kernel->inputs.count; q++)
        fast_classes_locate(&kernel->inputs, q, kernel->rows + 2 * q);
    kernel->block = size_min(round_up(divide_up(BLOCK_VALUES, shifts), 4), MOST_BLOCK);
    size_t to_pack = 2 * size_max(kernel->inputs.size, kernel->outputs.size);
    kernel->work = round_up(size_max(kernel->block * shifts, to_pack) + kernel->inputs.length, LINE);
    return make_plans(kernel);
}

void fast_kernel_release(fast_kernel *kernel)
{
    fast_classes_release(&kernel->inputs);
    fast_classes_release(&kernel->outputs);
    free(kernel->systems);
    free(kernel->rows);
    fast_planner_lock();
    if (kernel->to_shifts)
        fftw_destroy_plan(kernel->to_shifts);
    if (kernel->to_classes)
        fftw_destroy_plan(kernel->to_classes);
    fast_planner_unlock();
    *kernel = (fast_kernel){0};
}

fast_status fast_points_create(const fast_kernel *kernel, size_t count, fast_points *points)
{
    *points =
        (fast_points){count, count, buffer_create(size_product(count, kernel->inputs.length), sizeof(double)),
                      buffer_create(count, sizeof(double))};
    return points->packed && points->squares ? FAST_OK : FAST_NO_MEMORY;
}

void fast_points_release(fast_points *points)
{
    free(points->packed);
    free(points->squares);
    *points = (fast_points){0};
}

void fast_points_fill(const fast_kernel *kernel, const double *codes, const fast_points *points, double *work)
{
    const fast_classes *inputs = &kernel->inputs;
    for (size_t i = 0; i < points->count; i++, codes += inputs->size) {
        double square = 0;
        for (size_t e = 0; e < inputs->size; e++)
            square += codes[e] * codes[e];
        points->squares[i] = square;
        if (inputs->shifts == 1) {
            memcpy(points->packed + i * inputs->size, codes, inputs->size * sizeof *codes);
            continue;
        }
        fast_classes_pack(inputs, codes, work, work + inputs->length);
        for (size_t e = 0; e < inputs->length; e++)
            points->packed[e * points->stride + i] = work[e];
    }
}

fast_points fast_points_slice(const fast_kernel *kernel, const fast_points *points, size_t first,
                              size_t count)
{
    size_t step = kernel->inputs.shifts == 1 ? kernel->inputs.length : 1;
    return (fast_points){size_min(count, points->count - first), points->stride,
                         points->packed + first * step, points->squares + first};
}

void fast_kernel_from_products(fast_kernel_family family, double square, const fast_points *centres,
                               double *products)
{
    if (family == FAST_LINEAR)
        return;
#pragma omp simd
    for (size_t j = 0; j < centres->count; j++)
        products[j] = square + centres->squares[j] - 2 * products[j];
    kernels_chosen()->planes->profiles[family](centres->count, products);
}

/* For each centre, `scale` times the sum over a class's entries of point conj(centre). The sums are zero past the centres. */
static void cross_spectrum(const fast_kernel *kernel, size_t q, const double *point, double scale,
                           const fast_points *centres, double sums[2][MOST_BLOCK])
{
    memset(sums[0], 0, kernel->block * sizeof(double));
    memset(sums[1], 0, kernel->block * sizeof(double));
    for (size_t e = 2 * kernel->inputs.starts[q]; e < 2 * kernel->inputs.starts[q + 1]; e += 2) {
        const double *re = centres->packed + e * centres->stride;
        kernels_chosen()->planes->add_conjugates(centres->count, scale * point[e], scale * point[e + 1], re,
                                                 re + centres->stride, sums[0], sums[1]);
    }
}

void kernel_fill_block(const fast_kernel *kernel, fast_kernel_family family, const double *point,
                       double square, const fast_points *centres, double *block)
{
    double scale = family == FAST_LINEAR ? (double)kernel->inputs.shifts : -2, sums[2][MOST_BLOCK];
    for (size_t q = 0; q < kernel->inputs.count; q++) {
        cross_spectrum(kernel, q, point, scale, centres, sums);
        for (size_t j = 0; q == 0 && family != FAST_LINEAR && j < centres->count; j++)
            sums[0][j] += square + centres->squares[j];
        kernels_chosen()->planes->pair_spectra(kernel->block, sums[0], sums[1],
                                               block + kernel->rows[2 * q] * kernel->block,
                                               block + kernel->rows[2 * q + 1] * kernel->block);
    }
}

static void tabulate_shifted(const fast_kernel *kernel, fast_kernel_family family, const fast_points *point,
                             const fast_points *centres, fast_kernel_table row, double *work)
{
    const plane_kernels *planes = kernels_chosen()->planes;
    size_t values = kernel->block * kernel->inputs.shifts;
    double *entries = work + values;
    for (size_t e = 0; e < kernel->inputs.length; e++)
        entries[e] = point->packed[e * point->stride];
    for (size_t first = 0; first < centres->count; first += kernel->block) {
        fast_points some = fast_points_slice(kernel, centres, first, kernel->block);
        kernel_fill_block(kernel, family, entries, point->squares[0], &some, work);
        if (family != FAST_LINEAR) {
            fftw_execute_dft(kernel->to_shifts, (fftw_complex *)work, (fftw_complex *)work);
            planes->profiles[family](values, work);
            fftw_execute_dft(kernel->to_classes, (fftw_complex *)work, (fftw_complex *)work);
        }
        for (size_t s = 0; s < kernel->system_count; s++) {
            const size_t *rows = kernel->rows + 2 * kernel->systems[s];
            planes->part_spectra(some.count, work + rows[0] * kernel->block, work + rows[1] * kernel->block,
                                 row.values + s * row.system_stride + 2 * first);
        }
    }
}

double fast_kernel_nearest(const fast_kernel *kernel, const fast_points *point, const fast_points *centres,
                           double *work)
{
    double least = INFINITY;
    for (size_t first = 0; first < centres->count; first += kernel->block) {
        fast_points some = fast_points_slice(kernel, centres, first, kernel->block);
        kernel_fill_block(kernel, FAST_GAUSSIAN, point->packed, point->squares[0], &some, work);
        fftw_execute_dft(kernel->to_shifts, (fftw_complex *)work, (fftw_complex *)work);
        for (const double *row = work; row < work + kernel->block * kernel->inputs.shifts;
             row += kernel->block)
            for (size_t j = 0; j < some.count; j++)
                least = row[j] < least ? row[j] : least;
    }
    return least;
}

void fast_kernel_tabulate(const fast_kernel *kernel, fast_kernel_family family, const fast_points *points,
                          const fast_points *centres, fast_kernel_table table, double *work)
{
    int size = (int)kernel->inputs.size;
    if (kernel->inputs.shifts == 1)
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)points->count, (int)centres->count, size, 1,
                    points->packed, size, centres->packed, size, 0, table.values, (int)table.point_stride);
    for (size_t i = 0; i < points->count; i++, table.values += table.point_stride) {
        fast_points point = fast_points_slice(kernel, points, i, 1);
        if (kernel->inputs.shifts == 1)
            fast_kernel_from_products(family, point.squares[0], centres, table.values);
        else
            tabulate_shifted(kernel, family, &point, centres, table, work);
    }
}

void fast_kernel_gram(const fast_kernel *kernel, fast_kernel_family family, const fast_points *points,
                      double *matrices, int threads, double *work)
{
    size_t n = points->count, parts = kernel->inputs.parts, rows = parts == 1 ? GRAM_ROWS : 1;
#pragma omp parallel for schedule(dynamic)                                                                   \
    num_threads(fast_blas_threads(size_min(threads, divide_up(n, rows))))
    for (size_t first = 0; first < n; first += rows) {
        fast_points some = fast_points_slice(kernel, points, first, rows),
                    later = fast_points_slice(kernel, points, first, n);
        fast_kernel_table table = {matrices + first * (n + 1) * parts, n * n * parts, n * parts};
        fast_kernel_tabulate(kernel, family, &some, &later, table,
                             work + (size_t)omp_get_thread_num() * kernel->work);
    }
}
