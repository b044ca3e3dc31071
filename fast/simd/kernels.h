/* The inner loops, built once per instruction set and chosen at run time. */
#ifndef FAST_SIMD_KERNELS_H
#define FAST_SIMD_KERNELS_H

#include <stdbool.h>
#include <stddef.h>

/* Rows of adjacent reals, in the precision of the kernel that takes them. */
typedef struct {
    void *data;
    ptrdiff_t stride; /* in reals */
    size_t count, length;
} real_rows;

/* Of some values, less a pivot. */
typedef struct {
    double sum, squares;
} deviations;

static inline void deviations_add(deviations *total, deviations part)
{
    total->sum += part.sum;
    total->squares += part.squares;
}

/* Consecutive groups of a field's rows, for direct sums. Group j is rows j, N - j, N/2 - j and N/2 + j, or the
 * first two if N is odd. Modes 1, 2, ... are taken pass_modes at a time. */
typedef struct {
    void *rows[4]; /* of the first group; the last two are NULL if N is odd */
    ptrdiff_t stride;
    size_t groups, columns; /* at least a vector of columns */
    bool first, last;       /* of the field's panels; the first lists row N, which is read as row 0 */
    /* For each pass and group: its weight, then that times the cosine and minus the sine of each mode. */
    const void *waves;
    size_t passes, pass_stride;
    real_rows slabs; /* a row of complex numbers for each mode */
    /* Memory to prefetch, a vector from each a step: upwards for rows 0 and 3, downwards for the others. With
     * a stride, it is walked like the panel; without, in order. */
    void *ahead[4];
    ptrdiff_t ahead_stride;
} direct_panel;

/* Loops over floats, or over doubles. */
typedef struct {
    size_t size;  /* of a real */
    size_t lanes; /* reals in a vector */
    size_t pass_modes;
    bool (*all_finite)(const real_rows *rows);

    /* Copies values less the pivot; the way back adds the mean. */
    deviations (*center)(const void *from, size_t count, double pivot, void *to);
    void (*uncenter)(const void *from, size_t count, double mean, void *to);

    /* The same, with each two rows as the real and imaginary parts of one row of `pairs`. */
    deviations (*center_pairs)(const real_rows *from, double pivot, const real_rows *pairs);
    void (*uncenter_pairs)(const real_rows *pairs, double mean, const real_rows *to);

    /* From the FFTs of `pairs`, which fill whole vectors, to each real row's own: row k of `slabs` gets mode k
     * of them all. In the way back each mode stands for its conjugate too, and other modes are left alone. */
    void (*unpair)(const real_rows *pairs, const real_rows *slabs);
    void (*pair)(const real_rows *slabs, const real_rows *pairs);

    /* Adds a panel less the pivot to the partial sums, which the last panel turns into the slabs. */
    deviations (*direct_sums)(const direct_panel *panel, double pivot, void *partial);
    /* The way back: fills the panel from the slabs, and adds the mean. */
    void (*direct_values)(const direct_panel *panel, double mean);

    /* Between complex numbers and their parts in doubles. */
    void (*split)(const void *numbers, size_t count, double scale, double *re, double *im);
    void (*join)(const double *re, const double *im, size_t count, void *numbers);
    /* sums += numbers, or their conjugates */
    void (*add_numbers)(const void *numbers, size_t count, bool conjugate, void *sums);
} real_kernels;

/* Loops over planes of `length` doubles. A complex plane is a plane of real parts, then one of imaginary parts. */
typedef struct {
    /* sums += terms, and terms = 0 */
    void (*drain)(size_t length, double *terms, double *sums);
    /* sums += |a|^2 */
    void (*add_power)(size_t length, const double *a, double *sums);
    /* Three sums in a row: |a|^2, |b|^2 and b conj(a), for the complex planes a and b in a row. */
    void (*add_pair)(size_t length, const double *planes, double *sums);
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
