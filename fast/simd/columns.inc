/* Between the parts that direct sums give for each column (kernels.h) and complex modes. */

static void NAME(join_parts)(const real_rows *from, const real_rows *to)
{
    real_rows parts = *from, slabs = *to;
    for (size_t k = 0; k < slabs.count; k++) {
        const real *re = ROW(parts, k ? 2 * k - 1 : 0), *im = ROW(parts, 2 * k);
        real *restrict slab = ROW(slabs, k);
        size_t j = 0;
        for (; j + LANES <= parts.length; j += LANES)
            NAME(put_numbers)(AT(re + j), k ? AT(im + j) : (vector){0}, slab + 2 * j);
        for (; j < parts.length; j++) {
            slab[2 * j] = re[j];
            slab[2 * j + 1] = k ? im[j] : 0;
        }
    }
}

/* Mode 0 has one row, so its real part is written last. */
static void NAME(split_parts)(const real_rows *from, const real_rows *to)
{
    real_rows slabs = *from, parts = *to;
    for (size_t k = 0; k < slabs.count; k++) {
        real *re = ROW(parts, k ? 2 * k - 1 : 0), *im = ROW(parts, 2 * k);
        const real *slab = ROW(slabs, k);
        size_t j = 0;
        for (vector a, b; j + LANES <= parts.length; j += LANES) {
            NAME(get_parts)(slab + 2 * j, &a, &b);
            AT(im + j) = 2 * b;
            AT(re + j) = 2 * a;
        }
        for (; j < parts.length; j++) {
            im[j] = 2 * slab[2 * j + 1];
            re[j] = 2 * slab[2 * j];
        }
    }
}

static void NAME(gather_columns)(const real_rows *parts, const double *phases, void *numbers)
{
    size_t columns = parts->length;
    for (size_t k = 0; 2 * k < parts->count; k++, phases += 2 * columns) {
        const real *a = ROW(*parts, k ? 2 * k - 1 : 0), *b = ROW(*parts, 2 * k);
        double re = 0, im = 0;
#pragma omp simd reduction(+ : re, im)
        for (size_t j = 0; j < columns; j++) {
            re += a[j] * phases[j] - b[j] * phases[columns + j];
            im += b[j] * phases[j] + a[j] * phases[columns + j];
        }
        ((real *)numbers)[2 * k] = (real)re;
        ((real *)numbers)[2 * k + 1] = k ? (real)im : 0;
    }
}

static void NAME(spread_columns)(const void *numbers, const double *phases, const real_rows *parts)
{
    size_t columns = parts->length;
    for (size_t k = 0; 2 * k < parts->count; k++, phases += 2 * columns) {
        real *a = ROW(*parts, k ? 2 * k - 1 : 0), *b = ROW(*parts, 2 * k);
        double re = 2.0 * ((const real *)numbers)[2 * k], im = 2.0 * ((const real *)numbers)[2 * k + 1];
#pragma omp simd
        for (size_t j = 0; j < columns; j++) {
            b[j] = (real)(im * phases[j] - re * phases[columns + j]);
            a[j] = (real)(re * phases[j] + im * phases[columns + j]);
        }
    }
}

/* A column of complex numbers with the parts C and S has C + i S at mode k, and C - i S at -k. */
static void NAME(join_signs)(const real_rows *from, const real_rows *to)
{
    real_rows parts = *from, modes = *to;
    const vector conjugate = {EACH_LANE(CONJUGATING)};
    for (size_t k = 0, zero = modes.count / 2; k <= zero; k++)
        for (size_t j = 0; j < parts.length; j += LANES) {
            vector c = AT(ROW(parts, k ? 2 * k - 1 : 0) + j), s = k ? AT(ROW(parts, 2 * k) + j) : (vector){0};
            s = SHUFFLE(s, s, SWAP_PARTS) * conjugate;
            AT(ROW(modes, zero + k) + j) = c - s;
            AT(ROW(modes, zero - k) + j) = c + s;
        }
}

static void NAME(split_signs)(const real_rows *from, const real_rows *to)
{
    real_rows modes = *from, parts = *to;
    const vector conjugate = {EACH_LANE(CONJUGATING)};
    size_t zero = modes.count / 2;
    memcpy(parts.data, ROW(modes, zero), parts.length * sizeof(real));
    for (size_t k = 1; k <= zero; k++)
        for (size_t j = 0; j < parts.length; j += LANES) {
            vector up = AT(ROW(modes, zero + k) + j), down = AT(ROW(modes, zero - k) + j), gap = up - down;
            AT(ROW(parts, 2 * k - 1) + j) = up + down;
            AT(ROW(parts, 2 * k) + j) = SHUFFLE(gap, gap, SWAP_PARTS) * conjugate;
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
    /* The inner loop takes the shorter side, so that it finishes the cache lines that it starts. */
    if (from.count < to.count)
        for (size_t column = 0; column < to.count; column += NUMBERS)
            FOR_STEPS (row, 0, from.count, NUMBERS)
                NAME(transpose_block)(from, to, row, size_min(column, to.count - NUMBERS));
    else
        for (size_t row = 0; row < from.count; row += NUMBERS)
            FOR_STEPS (column, 0, to.count, NUMBERS)
                NAME(transpose_block)(from, to, size_min(row, from.count - NUMBERS), column);
}
