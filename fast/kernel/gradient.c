/* The gradient of an expansion. Each centre, and each shifted copy of one, draws the point p towards itself: the
 * gradient is the sum of (its coefficients . by_output) pull(|p - centre|^2) (centre - p), where the pull is minus twice
 * the kernel's slope. With the linear kernel, each term is the first factor times the centre. */
#include "kernel/expansion.h"
#include "simd/kernels.h"
#include <fftw3.h>
#include <string.h>

size_t fast_expansion_gradient_work(const fast_expansion *expansion, size_t rows)
{
    const fast_kernel *kernel = expansion->kernel;
    size_t count = expansion->centres.count;
    if (kernel->inputs.shifts > 1)
        return 2 * (kernel->work + kernel->inputs.length + count * kernel->inputs.count) +
               kernel->outputs.length;
    return rows * count + fast_expansion_work(expansion, rows);
}

static fast_operand flipped(fast_operand matrix)
{
    matrix.transposed = !matrix.transposed;
    return matrix;
}

static void multiply(size_t count, const double *factors, double *values)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        values[i] *= factors[i];
}

/* Multiplies the strengths by the pulls, given a point's products with the centres. Returns their sum. */
static double apply_pulls(const fast_expansion *e, const double *point, double *products, double *strengths)
{
    size_t count = e->centres.count;
    double square = expansion_square(point, e->kernel->inputs.size), sum = 0;
#pragma omp simd
    for (size_t j = 0; j < count; j++)
        products[j] = square + e->centres.squares[j] - 2 * products[j];
    kernels_chosen()->planes->pulls[e->family](count, products);
#pragma omp simd reduction(+ : sum)
    for (size_t j = 0; j < count; j++) {
        strengths[j] *= products[j];
        sum += strengths[j];
    }
    return sum;
}

static void gradient_plain(const fast_expansion *e, size_t rows, const double *points,
                           const double *by_outputs, double *by_points, double *work)
{
    size_t count = e->centres.count, size = e->kernel->inputs.size;
    double *strengths = work, *products = work + rows * count, *rest = products + rows * count;
    fast_rows_times(flipped(expansion_coefficients(e)), 1, rows, by_outputs, strengths, rest);
    size_t pulled = e->family == FAST_LINEAR ? 0 : rows;
    fast_rows_times(expansion_centres(e), 1, pulled, points, products, rest);
    double *sums = products; /* a row's products are used up before its sum lands on them */
    for (size_t r = 0; r < pulled; r++)
        sums[r] = apply_pulls(e, points + r * size, products + r * count, strengths + r * count);
    fast_rows_times(flipped(expansion_centres(e)), 1, rows, strengths, by_points, rest);
    for (size_t r = 0; r < pulled; r++)
        for (size_t i = r * size; i < (r + 1) * size; i++)
            by_points[i] -= sums[r] * points[i];
}

/* Fills a block with the spectra, over the shifts, of a packed code's products with the coefficients of `count` centres. */
static void fill_strengths(const fast_expansion *e, const double *by_output, size_t first, size_t count,
                           double *block)
{
    const fast_kernel *kernel = e->kernel;
    const plane_kernels *planes = kernels_chosen()->planes;
    /* The linear kernel skips the two FFTs, as in kernel_fill_block. */
    double scale = e->family == FAST_LINEAR ? (double)kernel->inputs.shifts : 1, sums[2 * MOST_BLOCK];
    for (size_t q = 0; q < kernel->outputs.count; q++) {
        memset(sums, 0, 2 * kernel->block * sizeof *sums);
        for (size_t i = 2 * kernel->outputs.starts[q]; i < 2 * kernel->outputs.starts[q + 1]; i += 2)
            planes->add_conjugate_numbers(count, scale * by_output[i], scale * by_output[i + 1],
                                          e->coefficients + i * e->centres.count + 2 * first, sums,
                                          sums + kernel->block);
        planes->pair_spectra(kernel->block, sums, sums + kernel->block,
                             block + kernel->rows[2 * q] * kernel->block,
                             block + kernel->rows[2 * q + 1] * kernel->block);
    }
}

/* Fills table[class][centre] with the spectra of the strengths times the pulls. `work` is two blocks. */
static void tabulate_strengths(const fast_expansion *e, const fast_points *point, const double *by_output,
                               double *table, double *work)
{
    const fast_kernel *kernel = e->kernel;
    const plane_kernels *planes = kernels_chosen()->planes;
    size_t values = kernel->block * kernel->inputs.shifts;
    double *strengths = work, *pulls = work + kernel->work;
    for (size_t first = 0; first < e->centres.count; first += kernel->block) {
        fast_points some = fast_points_slice(kernel, &e->centres, first, kernel->block);
        fill_strengths(e, by_output, first, some.count, strengths);
        if (e->family != FAST_LINEAR) {
            kernel_fill_block(kernel, e->family, point->packed, point->squares[0], &some, pulls);
            fftw_execute_dft(kernel->to_shifts, (fftw_complex *)pulls, (fftw_complex *)pulls);
            planes->pulls[e->family](values, pulls);
            fftw_execute_dft(kernel->to_shifts, (fftw_complex *)strengths, (fftw_complex *)strengths);
            multiply(values, pulls, strengths);
            fftw_execute_dft(kernel->to_classes, (fftw_complex *)strengths, (fftw_complex *)strengths);
        }
        for (size_t q = 0; q < kernel->inputs.count; q++)
            planes->part_spectra(some.count, strengths + kernel->rows[2 * q] * kernel->block,
                                 strengths + kernel->rows[2 * q + 1] * kernel->block,
                                 table + 2 * (q * e->centres.count + first));
    }
}

static void gradient_shifted(const fast_expansion *e, const double *code, const double *by_output,
                             double *by_code, double *work)
{
    const fast_kernel *kernel = e->kernel;
    const fast_classes *inputs = &kernel->inputs;
    size_t count = e->centres.count, stride = e->centres.stride;
    double square, *table = work + 2 * kernel->work, *sums = table + 2 * count * inputs->count;
    fast_points point = {1, 1, sums + inputs->length, &square};
    double *packed_by_output = point.packed + inputs->length;
    fast_points_fill(kernel, code, &point, work);
    fast_classes_pack(&kernel->outputs, by_output, packed_by_output, work);
    tabulate_strengths(e, &point, packed_by_output, table, work);
    for (size_t q = 0; q < inputs->count; q++)
        for (size_t i = 2 * inputs->starts[q]; i < 2 * inputs->starts[q + 1]; i += 2)
            kernels_chosen()->planes->sum_products(count, table + 2 * q * count,
                                                   e->centres.packed + i * stride,
                                                   e->centres.packed + (i + 1) * stride, sums + i);
    fast_classes_unpack(inputs, sums, by_code, work);
    double total = 0; /* class 0 has the sums over the shifts */
    for (size_t j = 0; e->family != FAST_LINEAR && j < count; j++)
        total += table[2 * j];
    for (size_t i = 0; i < inputs->size; i++)
        by_code[i] -= total * code[i];
}

void fast_expansion_gradient(const fast_expansion *expansion, size_t rows, const double *points,
                             const double *by_outputs, double *by_points, double *work)
{
    const fast_kernel *kernel = expansion->kernel;
    if (kernel->inputs.shifts == 1)
        gradient_plain(expansion, rows, points, by_outputs, by_points, work);
    for (size_t r = 0; kernel->inputs.shifts > 1 && r < rows; r++)
        gradient_shifted(expansion, points + r * kernel->inputs.size, by_outputs + r * kernel->outputs.size,
                         by_points + r * kernel->inputs.size, work);
}
