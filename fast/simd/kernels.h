/* The inner loops, built once per instruction set and chosen at run time.
 *
 * A *real* is a float or a double, whichever the kernel is built for. *Numbers* are complex, with their two reals
 * interleaved. A *plane* is an array of doubles, and a *complex plane* is a plane of real parts followed by one of
 * imaginary parts. The *pivot* is a guess at a field's mean, subtracted from each value to keep rounding errors
 * small. Memory `ahead` is only prefetched, so it need not be valid. spectrum/chunks.h defines slabs and chunks. */
#pragma once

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

/* `count` rows of `length` adjacent reals. */
typedef struct {
    void *data;
    ptrdiff_t stride; /* in reals */
    size_t count, length;
} real_rows;

/* The sum of value - pivot over some values, and the sum of its square. */
typedef struct {
    double sum, squares;
} deviations;

/* A *panel* is the share of a field's N rows that one call of the direct sums (spectrum/direct.h) takes.
 *
 * Rows j, N - j, N/2 - j and N/2 + j meet the same sines and cosines up to sign, so they form *group* j; if N is odd,
 * only the first two do. Groups 0 and N/4 have each of their rows twice, and so count half. A panel has some consecutive
 * groups.
 *
 * A column's sums are its *parts*: part 0 is mode 0, and parts 2 k - 1 and 2 k are its sums with the cosine of mode k and
 * with minus the sine. A group's rows are added and subtracted into as many *folds*, and fold f is all that the parts
 * 1 + f, 1 + f + folds, ... need of them. The folds of a few columns, a *tile*, are packed together in the cache, and
 * each is multiplied by the waves of a *block* of its parts at a time. */
typedef struct {
    real_rows field;
    size_t first, groups, all_groups;
    size_t folds, fold_parts;
    const void *waves; /* for part 0, then for each block of each fold: [all_groups][the block's parts] */
    real_rows parts;   /* with room for 1 + folds fold_parts rows of whole tiles */
    void *packed;      /* room for a tile */
    /* The lowest of each run of adjacent rows in the next panel, and the bytes of a run that a block prefetches as it
     * takes two vectors of a group. To prefetch nothing, the pace is 0 and the runs are any memory in the cache. */
    const void *ahead[4];
    size_t pace;
} direct_panel;

enum { TILE_BYTES = 256 }; /* of each row */

/* A fold has an even number of parts, at least the fewest. A smaller block would wait for each product's result, and a
 * larger one would not fit 16 registers. */
enum { FEWEST_PARTS = 4, BLOCK_PARTS = 6 };

static inline size_t block_parts(size_t parts_left)
{
    return parts_left <= 2 * (size_t)FEWEST_PARTS && parts_left != BLOCK_PARTS ? FEWEST_PARTS : BLOCK_PARTS;
}

/* Complex numbers as an FFT left them, which stand for `scale` times as much. */
typedef struct {
    const char *numbers;
    double scale;
    const char *ahead; /* NULL, or the next chunk's numbers */
} fft_output;

/* Loops over floats, or over doubles. */
typedef struct {
    size_t size;  /* of a real */
    size_t lanes; /* reals in a vector */
    bool (*all_finite)(const real_rows *rows);
    /* Each side has at least `lanes` rows. */
    void (*transpose_reals)(const real_rows *from, const real_rows *to);

    /* They copy values, less the pivot or plus the mean, and prefetch as many from `ahead`. */
    deviations (*center)(const void *from, const void *ahead, size_t count, double pivot, void *to);
    void (*uncenter)(const void *from, size_t count, double mean, void *to, const void *ahead);

    /* The same, with each two rows as the real and imaginary parts of a row of `pairs`. Returns only `squares`. */
    double (*center_pairs)(const real_rows *from, const void *ahead, double pivot, const real_rows *pairs);
    void (*uncenter_pairs)(const real_rows *pairs, double mean, const real_rows *to, const void *ahead);

    /* `unpair` turns the FFTs of `pairs`, which fill whole vectors, into twice the FFT of each real row: row k of
     * `slabs` gets mode k of them all. `pair` goes back, with each mode standing for its conjugate too, and leaves
     * other modes alone. With `prefetch`, both fetch as much again further along the slabs. */
    void (*unpair)(const real_rows *pairs, const real_rows *slabs, bool prefetch);
    void (*pair)(const real_rows *slabs, const real_rows *pairs, bool prefetch);

    /* Adds a panel less the pivot to the parts, which the first panel sets. Returns the sum of its squares. */
    double (*direct_sums)(const direct_panel *panel, double pivot);
    /* The inverse: fills the panel from the parts, and adds the mean. */
    void (*direct_values)(const direct_panel *panel, double mean);

    /* Between the parts of real columns and a row of numbers for each mode k >= 0. Going back, here and in
     * `spread_columns`, each mode stands for its conjugate too. */
    void (*join_parts)(const real_rows *parts, const real_rows *slabs);
    void (*split_parts)(const real_rows *slabs, const real_rows *parts);
    /* For spectrum/direct_1d.c. numbers[k] = the sum over the columns of their mode k times the complex plane k of
     * `phases`. `spread_columns` gives the columns numbers[k] times the conjugate phases. */
    void (*gather_columns)(const real_rows *parts, const double *phases, void *numbers);
    void (*spread_columns)(const void *numbers, const double *phases, const real_rows *parts);
    /* Between the parts of complex columns and a row for each mode -K .. K, with room for whole vectors. */
    void (*join_signs)(const real_rows *parts, const real_rows *modes);
    void (*split_signs)(const real_rows *modes, const real_rows *parts);
    /* Transposes a matrix of complex numbers. */
    void (*transpose_numbers)(const real_rows *from, const real_rows *to);

    /* Between interleaved numbers and a complex plane. */
    void (*split)(const fft_output *from, size_t count, double *re, double *im);
    void (*join)(const double *re, const double *im, size_t count, void *numbers);
    /* products = a b, in place or not */
    void (*multiply_numbers)(const void *a, const void *b, size_t count, void *products);
    /* sums += numbers, or their conjugates */
    void (*add_numbers)(const void *numbers, size_t count, bool conjugate, void *sums);

    /* The next two take `count` numbers of chunks whose planes have this length. If the chunks have memory ahead,
     * they also prefetch the next chunk's sums or multiplier, which follow this one's. */
    /* As `split` on each side, then plane_kernels.add_pair. */
    void (*add_pair_interleaved)(const fft_output *a, const fft_output *b, size_t count, size_t length,
                                 double *sums);
    /* numbers = multiplier * from + bias, all interleaved. The bias may be NULL. */
    void (*map_interleaved)(const fft_output *from, size_t count, size_t length, const void *multiplier,
                            const void *bias, void *numbers);
} real_kernels;

static inline void *row_of(const real_kernels *reals, const real_rows *rows, size_t j)
{
    return (char *)rows->data + (ptrdiff_t)(j * reals->size) * rows->stride;
}

/* Loops over planes of `length` doubles. */
typedef struct {
    /* sums += terms, and terms = 0 */
    void (*add_and_clear)(size_t length, double *terms, double *sums);
    /* sums += |a|^2 */
    void (*add_power)(size_t length, const double *a, double *sums);
    /* For the consecutive complex planes a and b, adds |a|^2, |b|^2 and b conj(a) to consecutive planes of sums. */
    void (*add_pair)(size_t length, const double *planes, double *sums);
    /* sums += a conj(b) */
    void (*add_correlation)(size_t length, const double *a, const double *b, double *sums);
    /* sums += a b */
    void (*add_product)(size_t length, const double *a, const double *b, double *sums);
    /* a *= factors */
    void (*multiply)(size_t length, const double *factors, double *a);
    /* With gap = a - mean: mean += share gap, and a = weight gap. Both are real planes. */
    void (*update_mean)(size_t length, double share, double weight, double *mean, double *a);
    /* Replace squared distances by a kernel's values, in the order of fast_kernel_family (kernel/kernel.h). */
    void (*profiles[3])(size_t length, double *squares);
    /* sums += a conj(b), for one number a, with the parts of b and of the sums given apart */
    void (*add_conjugates)(size_t length, double a_re, double a_im, const double *b_re, const double *b_im,
                           double *sums_re, double *sums_im);
    /* From one mode of `length` real signals, an even number, to that mode and its opposite of the complex signals that each two
     * neighbours make. `part_spectra` goes back, for any length, to interleaved numbers. */
    void (*pair_spectra)(size_t length, const double *re, const double *im, double *mode, double *opposite);
    void (*part_spectra)(size_t length, const double *mode, const double *opposite, double *numbers);
    /* For gradients. As `profiles`, by minus twice the derivatives of those values. */
    void (*pulls[3])(size_t length, double *squares);
    /* add_conjugates, for interleaved numbers b */
    void (*add_conjugate_numbers)(size_t length, double a_re, double a_im, const double *b, double *sums_re,
                                  double *sums_im);
    /* The number `sum` gets that of a b, for interleaved numbers a. */
    void (*sum_products)(size_t length, const double *a, const double *b_re, const double *b_im, double *sum);
} plane_kernels;

typedef struct {
    const real_kernels *floats, *doubles;
    const plane_kernels *planes;
    const struct network_kernels *network; /* see network/kernels.h */
    const struct fno_kernels *fno;         /* see fno/kernels.h */
    const struct mode_kernels *modes;      /* see modes/kernels.h */
    double product_cycles;                 /* to multiply and add one vector in the direct sums */
} kernel_set;

extern const kernel_set kernels_portable, kernels_avx2, kernels_avx512;

/* The widest set that this processor runs, unless tuning.h forces another. */
const kernel_set *kernels_chosen(void);
/* The same, short of AVX-512. A few such instructions lower the clock for all that runs between them, which costs
 * FFTW more than the light loops around it gain. */
const kernel_set *kernels_beside_fftw(void);
