/* The inner loops, built once per instruction set and chosen at run time. */
#ifndef FAST_SIMD_KERNELS_H
#define FAST_SIMD_KERNELS_H

#include <stdbool.h>
#include <stddef.h>

/* Element i of an array of floats if `single`, else of doubles. */
static inline double load_real(const void *values, bool single, ptrdiff_t i)
{
    return single ? ((const float *)values)[i] : ((const double *)values)[i];
}

static inline void store_real(void *values, bool single, ptrdiff_t i, double value)
{
    if (single)
        ((float *)values)[i] = (float)value;
    else
        ((double *)values)[i] = value;
}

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

/* Some of a field's N rows, for direct sums. The edges are those of rows 0, N/2, N/4 and 3N/4 that exist, and go
 * with the first panel. The others form groups from j = 1: rows j, N - j, N/2 - j and N/2 + j, or the first two
 * if N is odd. Modes 1, 2, ... are taken pass_modes at a time. */
typedef struct {
    void *rows[4]; /* of the first group; the last two are NULL if N is odd */
    void *edges[4];
    ptrdiff_t stride;
    size_t groups, edge_count;
    size_t columns;    /* at least a vector */
    size_t skew;       /* if not 0, the second vector starts at this column */
    bool first, last;  /* of the field's panels */
    bool cached;       /* a step in between, which needs no pivot, deviations or prefetching */
    const void *waves; /* for each pass and group, the cosine and minus the sine of each mode */
    size_t passes, pass_stride;
    real_rows slabs; /* a row of complex numbers for each mode */
    /* Memory to prefetch, a vector from each a step: down a column of rows if there is a stride, else in order. */
    void *ahead[4];
    ptrdiff_t ahead_stride;
    ptrdiff_t edges_ahead; /* unless it is 0, what lies so many bytes past the edges is prefetched too */
} direct_panel;

/* Complex numbers as an FFT left them, which stand for `scale` times as much. */
typedef struct {
    const char *numbers;
    double scale;
    const char *ahead; /* NULL, or as much memory to prefetch; it need not be valid */
} fft_output;

/* Loops over floats, or over doubles. */
typedef struct {
    size_t size;  /* of a real */
    size_t lanes; /* reals in a vector */
    size_t pass_modes;
    bool (*all_finite)(const real_rows *rows);

    /* Copies values less the pivot; the way back adds the mean. They prefetch as much from `ahead`, which need
     * not be valid. */
    deviations (*center)(const void *from, const void *ahead, size_t count, double pivot, void *to);
    void (*uncenter)(const void *from, size_t count, double mean, void *to, const void *ahead);

    /* The same, with each two rows as the real and imaginary parts of one row of `pairs`. Only the
     * squares are returned. */
    double (*center_pairs)(const real_rows *from, const void *ahead, double pivot, const real_rows *pairs);
    void (*uncenter_pairs)(const real_rows *pairs, double mean, const real_rows *to, const void *ahead);

    /* From the FFTs of `pairs`, which fill whole vectors, to twice each real row's own: row k of `slabs` gets
     * mode k of them all. In the way back each mode stands for its conjugate too, and other modes are left alone.
     * If the slabs are `distant`, the same length further along them is prefetched. */
    void (*unpair)(const real_rows *pairs, const real_rows *slabs, bool prefetch);
    void (*pair)(const real_rows *slabs, const real_rows *pairs, bool prefetch);

    /* Adds a panel less the pivot to the partial sums, which the last panel turns into the slabs. For the columns,
     * rounded up to vectors, and a vector more, `partial` has room for 2 pass_modes + 1 reals a pass, and two more. */
    deviations (*direct_sums)(const direct_panel *panel, double pivot, void *partial);
    /* The way back: fills the panel from the slabs, and adds the mean. */
    void (*direct_values)(const direct_panel *panel, double mean);

    /* numbers[k] = the sum of row k's complex numbers times the complex plane k of `phases`. The way back fills
     * the rows with numbers[k] times the conjugate phases. */
    void (*gather_columns)(const real_rows *sums, const double *phases, void *numbers);
    void (*spread_columns)(const void *numbers, const double *phases, const real_rows *sums);
    /* Rows of complex numbers. */
    void (*transpose_numbers)(const real_rows *from, const real_rows *to);
    /* Between modes 0 .. K of the real and of the imaginary part of each slab, a row for each, and the slabs'
     * own modes -K .. K, one slab after another. */
    void (*join_columns)(const real_rows *modes, double scale, double *re, double *im);
    void (*split_columns)(const double *re, const double *im, const real_rows *modes);

    /* Between complex numbers and their parts in doubles. */
    void (*split)(const fft_output *from, size_t count, double *re, double *im);
    void (*join)(const double *re, const double *im, size_t count, void *numbers);
    /* sums += numbers, or their conjugates */
    void (*add_numbers)(const void *numbers, size_t count, bool conjugate, void *sums);

    /* These take `count` numbers of chunks whose planes (below) have this length. If the chunks have memory ahead,
     * they also prefetch the next chunk's sums or multiplier, which follow their own. */
    /* split, then add_pair */
    void (*add_pair_interleaved)(const fft_output *a, const fft_output *b, size_t count, size_t length,
                                 double *sums);
    /* numbers = multiplier from + bias, all complex numbers in the kernel's precision. The bias may be NULL. */
    void (*map_interleaved)(const fft_output *from, size_t count, size_t length, const void *multiplier,
                            const void *bias, void *numbers);
} real_kernels;

static inline void *row_of(const real_kernels *reals, const real_rows *rows, size_t j)
{
    return (char *)rows->data + (ptrdiff_t)(j * reals->size) * rows->stride;
}

/* Loops over planes of `length` doubles. A complex plane is a plane of real parts, then one of imaginary parts. */
typedef struct {
    /* sums += terms, and terms = 0 */
    void (*add_and_clear)(size_t length, double *terms, double *sums);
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
    void (*update_mean)(size_t length, double share, double weight, double *mean, double *a);
} plane_kernels;

typedef struct {
    const real_kernels *floats, *doubles;
    const plane_kernels *planes;
    const struct network_kernels *network; /* see network/kernels.h */
} kernel_set;

extern const kernel_set kernels_portable, kernels_avx2, kernels_avx512;

/* The widest set that this processor runs, unless tuning.h forces another. */
const kernel_set *kernels_chosen(void);
/* The same, short of AVX-512. A few such instructions lower the clock for all that runs between them, which costs
 * FFTW more than the light loops around it gain. */
const kernel_set *kernels_beside_fftw(void);

#endif
