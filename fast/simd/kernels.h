/* The inner loops, built once per instruction set and chosen at run time. */
#ifndef FAST_SIMD_KERNELS_H
#define FAST_SIMD_KERNELS_H

#include <stdbool.h>
#include <stddef.h>

/* Rows of adjacent reals, in the precision of the kernel that takes them. */
typedef struct {
    void *data;
    ptrdiff_t stride; /* in elements */
    size_t count, length;
} real_rows;

/* Of some values, less a pivot. */
typedef struct {
    double sum, squares;
} deviations;

/* Loops over floats, or over doubles. */
typedef struct {
    size_t size; /* of a real */
    bool (*all_finite)(const real_rows *rows);
    /* Copies the values less the pivot into rows `pitch` apart. */
    deviations (*center)(const real_rows *from, double pivot, void *to, size_t pitch);
    /* The way back: fills `to` with rows `pitch` apart, plus the mean. */
    void (*uncenter)(const void *from, size_t pitch, double mean, const real_rows *to);
    /* Two real columns are transformed as one complex one. From its modes k and -k, this gives mode k of each. */
    void (*unpair)(const void *row, const void *mirror, size_t pairs, void *slab);
    /* The way back: adds the slab to mode k and its conjugate to mode -k, which may be the same row. */
    void (*pair)(const void *slab, size_t pairs, void *row, void *mirror);
    /* From complex numbers to their parts in doubles, times a scale. */
    void (*split)(const void *numbers, size_t count, double scale, double *re, double *im);
    /* The way back: adds to the numbers. */
    void (*join)(const double *re, const double *im, size_t count, void *numbers);
} real_kernels;

/* Loops over planes of `length` doubles. A complex plane is a plane of real parts, then one of imaginary parts. */
typedef struct {
    /* sums += terms, and terms = 0 */
    void (*drain)(size_t length, double *terms, double *sums);
    /* sums += |a|^2 */
    void (*add_power)(size_t length, const double *a, double *sums);
    /* sums += a conj(b) */
    void (*add_correlation)(size_t length, const double *a, const double *b, double *sums);
    /* sums += a b */
    void (*add_product)(size_t length, const double *a, const double *b, double *sums);
    /* a *= factors */
    void (*multiply)(size_t length, const double *factors, double *a);
    /* With gap = a - mean: mean += share gap, and a = weight gap. Both are real planes. */
    void (*deviate)(size_t length, double share, double weight, double *mean, double *a);
} plane_kernels;

typedef struct {
    const real_kernels *floats, *doubles;
    const plane_kernels *planes;
} kernel_set;

extern const kernel_set kernels_portable, kernels_avx2, kernels_avx512;

/* The widest set that this processor runs, unless tuning.h forces another. */
const kernel_set *kernels_chosen(void);

#endif
