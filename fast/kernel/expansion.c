#include "kernel/expansion.h"
#include "support/buffer.h"
#include <cblas.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Without shifts, codes are stored along their longer side, since a product with short rows is slow. */
static void store_codes(const double *codes, size_t count, size_t size, double *stored)
{
    for (size_t j = 0; j < count; j++)
        for (size_t e = 0; e < size; e++)
            stored[size < count ? e * count + j : j * size + e] = codes[j * size + e];
}

/* Those codes as the rows of a matrix, or as its columns. */
static fast_operand stored_codes(const double *stored, size_t count, size_t size, bool as_columns)
{
    return size < count ? (fast_operand){stored, size, count, !as_columns}
                        : (fast_operand){stored, count, size, as_columns};
}

fast_status fast_expansion_create(const fast_kernel *kernel, fast_kernel_family family, size_t count,
                                  const double *centres, const double *coefficients,
                                  fast_expansion *expansion)
{
    const fast_classes *outputs = &kernel->outputs;
    *expansion = (fast_expansion){kernel, family};
    double *stored = expansion->coefficients =
        buffer_create(size_product(count, outputs->length), sizeof(double));
    double *work = buffer_create(kernel->work + outputs->length, sizeof *work);
    if (!stored || !work || fast_points_create(kernel, count, &expansion->centres) != FAST_OK) {
        free(work);
        return FAST_NO_MEMORY;
    }
    fast_points_fill(kernel, centres, &expansion->centres, work);
    if (outputs->shifts == 1) {
        store_codes(centres, count, kernel->inputs.size, expansion->centres.packed);
        store_codes(coefficients, count, outputs->size, stored);
    }
    for (size_t j = 0; outputs->shifts > 1 && j < count; j++) {
        double *packed = work + kernel->work;
        fast_classes_pack(outputs, coefficients + j * outputs->size, packed, work);
        for (size_t e = 0; e < outputs->length; e += 2)
            memcpy(stored + e * count + 2 * j, packed + e, 2 * sizeof *stored);
    }
    free(work);
    return FAST_OK;
}

void fast_expansion_release(fast_expansion *expansion)
{
    fast_points_release(&expansion->centres);
    free(expansion->coefficients);
    *expansion = (fast_expansion){0};
}

fast_operand expansion_centres(const fast_expansion *e)
{
    return stored_codes(e->centres.packed, e->centres.count, e->kernel->inputs.size, true);
}

fast_operand expansion_coefficients(const fast_expansion *e)
{
    return stored_codes(e->coefficients, e->centres.count, e->kernel->outputs.size, false);
}

size_t fast_expansion_work(const fast_expansion *expansion, size_t rows)
{
    const fast_kernel *kernel = expansion->kernel;
    size_t count = expansion->centres.count;
    if (kernel->inputs.shifts > 1)
        return kernel->work + kernel->inputs.length + kernel->outputs.length +
               2 * count * kernel->system_count;
    return rows * count + size_max(fast_rows_work(expansion_centres(expansion)),
                                   fast_rows_work(expansion_coefficients(expansion)));
}

double expansion_square(const double *point, size_t size)
{
    double square = 0;
    for (size_t i = 0; i < size; i++)
        square += point[i] * point[i];
    return square;
}

static void apply_plain(const fast_expansion *e, size_t rows, const double *points, double *outputs,
                        double *work)
{
    size_t count = e->centres.count, size = e->kernel->inputs.size;
    double *values = work, *rest = work + rows * count;
    fast_rows_times(expansion_centres(e), 1, rows, points, values, rest);
    for (size_t r = 0; r < rows; r++)
        fast_kernel_from_products(e->family, expansion_square(points + r * size, size), &e->centres,
                                  values + r * count);
    fast_rows_times(expansion_coefficients(e), 1, rows, values, outputs, rest);
}

static void apply_shifted(const fast_expansion *e, const double *code, double *output, double *work)
{
    const fast_kernel *kernel = e->kernel;
    size_t count = e->centres.count;
    double square, *values = work + kernel->work, *sums = values + 2 * count * kernel->system_count;
    fast_points point = {1, 1, sums + kernel->outputs.length, &square};
    fast_points_fill(kernel, code, &point, work);
    fast_kernel_tabulate(kernel, e->family, &point, &e->centres, (fast_kernel_table){values, 2 * count},
                         work);
    for (size_t s = 0; s < kernel->system_count; s++) {
        const size_t *starts = kernel->outputs.starts + kernel->systems[s];
        for (size_t entry = starts[0]; entry < starts[1]; entry++)
            cblas_zdotu_sub((int)count, values + 2 * s * count, 1, e->coefficients + 2 * entry * count, 1,
                            sums + 2 * entry);
    }
    fast_classes_unpack(&kernel->outputs, sums, output, work);
}

void fast_expansion_apply(const fast_expansion *expansion, size_t rows, const double *points, double *outputs,
                          double *work)
{
    const fast_kernel *kernel = expansion->kernel;
    if (kernel->inputs.shifts == 1)
        apply_plain(expansion, rows, points, outputs, work);
    for (size_t r = 0; kernel->inputs.shifts > 1 && r < rows; r++)
        apply_shifted(expansion, points + r * kernel->inputs.size, outputs + r * kernel->outputs.size, work);
}

void fast_expansion_nearest(const fast_expansion *expansion, size_t rows, const double *points,
                            double *squares, double *work)
{
    const fast_kernel *kernel = expansion->kernel;
    const fast_points *centres = &expansion->centres;
    size_t count = centres->count, size = kernel->inputs.size;
    if (kernel->inputs.shifts == 1)
        fast_rows_times(expansion_centres(expansion), 1, rows, points, work, work + rows * count);
    for (size_t r = 0; r < rows; r++) {
        double square = expansion_square(points + r * size, size), least = INFINITY;
        if (kernel->inputs.shifts > 1) {
            fast_points point = {1, 1, work + kernel->work, &square};
            fast_points_fill(kernel, points + r * size, &point, work);
            least = fast_kernel_nearest(kernel, &point, centres, work);
        }
        for (size_t j = 0; kernel->inputs.shifts == 1 && j < count; j++)
            least = fmin(least, square + centres->squares[j] - 2 * work[r * count + j]);
        squares[r] = fmax(least, 0);
    }
}
