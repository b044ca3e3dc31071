/* The steps before and after direct sums that let them transform a single axis, or the second of two. */

static void NAME(gather_columns)(const real_rows *sums, const double *phases, void *numbers)
{
    size_t columns = sums->length / 2;
    for (size_t k = 0; k < sums->count; k++, phases += 2 * columns) {
        const real *row = ROW(*sums, k);
        double re = 0, im = 0;
#pragma omp simd reduction(+ : re, im)
        for (size_t j = 0; j < columns; j++) {
            re += row[2 * j] * phases[j] - row[2 * j + 1] * phases[columns + j];
            im += row[2 * j + 1] * phases[j] + row[2 * j] * phases[columns + j];
        }
        ((real *)numbers)[2 * k] = (real)re;
        ((real *)numbers)[2 * k + 1] = (real)im;
    }
}

static void NAME(spread_columns)(const void *numbers, const double *phases, const real_rows *sums)
{
    size_t columns = sums->length / 2;
    for (size_t k = 0; k < sums->count; k++, phases += 2 * columns) {
        real *row = ROW(*sums, k);
        double re = ((const real *)numbers)[2 * k], im = ((const real *)numbers)[2 * k + 1];
#pragma omp simd
        for (size_t j = 0; j < columns; j++) {
            row[2 * j] = (real)(re * phases[j] + im * phases[columns + j]);
            row[2 * j + 1] = (real)(im * phases[j] - re * phases[columns + j]);
        }
    }
}

INLINE void NAME(transpose_block)(real_rows from, real_rows to, size_t row, size_t column)
{
    vector square[LANES];
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBERS; i++)
        square[i] = AT(ROW(from, row + i) + 2 * column);
    NAME(transpose)(square);
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBERS; i++)
        AT(ROW(to, column + i) + 2 * row) = square[i];
}

static void NAME(transpose_numbers)(const real_rows *source, const real_rows *target)
{
    real_rows from = *source, to = *target;
    if (from.count < NUMBERS || to.count < NUMBERS) {
        for (size_t row = 0; row < from.count; row++)
            for (size_t column = 0; column < to.count; column++)
                memcpy(ROW(to, column) + 2 * row, ROW(from, row) + 2 * column, 2 * sizeof(real));
        return;
    }
    for (size_t row = 0; row < from.count; row += NUMBERS)
        FOR_STEPS (column, 0, to.count, NUMBERS)
            NAME(transpose_block)(from, to, size_min(row, from.count - NUMBERS), column);
}

/* If the columns of real and imaginary parts have the modes F and G, the slab has F + i G at m, and the same of
 * their conjugates at -m. */
static void NAME(join_columns)(const real_rows *from, double scale, double *re, double *im)
{
    real_rows modes = *from;
    for (size_t slab = 0, zero = modes.count - 1; 4 * slab < modes.length;
         slab++, zero += 2 * modes.count - 1)
        for (size_t m = 0; m < modes.count; m++) {
            const real *f = ROW(modes, m) + 4 * slab, *g = f + 2;
            re[zero + m] = scale * (f[0] - g[1]);
            im[zero + m] = scale * (g[0] + f[1]);
            re[zero - m] = scale * (f[0] + g[1]);
            im[zero - m] = scale * (g[0] - f[1]);
        }
}

static void NAME(split_columns)(const double *re, const double *im, const real_rows *to)
{
    real_rows modes = *to;
    for (size_t slab = 0, zero = modes.count - 1; 4 * slab < modes.length;
         slab++, zero += 2 * modes.count - 1)
        for (size_t m = 0; m < modes.count; m++) {
            real *f = ROW(modes, m) + 4 * slab, *g = f + 2;
            double share = m == 0 ? 0.25 : 0.5; /* mode 0 will stand for its conjugate too */
            f[0] = (real)(share * (re[zero + m] + re[zero - m]));
            f[1] = (real)(share * (im[zero + m] - im[zero - m]));
            g[0] = (real)(share * (im[zero + m] + im[zero - m]));
            g[1] = (real)(share * (re[zero - m] - re[zero + m]));
        }
}
