/* Transposing a matrix of reals. */

#define EVEN_COLUMNS(i) ((i) / 2 * 2 + (i) % 2 * LANES)
#define ODD_COLUMNS(i) (EVEN_COLUMNS(i) + 1)

/* Two rows' values in one column move together, as a complex number does. */
INLINE void NAME(transpose_square)(real_rows from, real_rows to, size_t row, size_t column)
{
    vector even[LANES], odd[LANES];
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBERS; i++) {
        vector a = AT(ROW(from, row + 2 * i) + column), b = AT(ROW(from, row + 2 * i + 1) + column);
        even[i] = SHUFFLE(a, b, EVEN_COLUMNS);
        odd[i] = SHUFFLE(a, b, ODD_COLUMNS);
    }
    NAME(transpose)(even);
    NAME(transpose)(odd);
#pragma GCC unroll 8
    for (size_t i = 0; i < NUMBERS; i++) {
        AT(ROW(to, column + 2 * i) + row) = even[i];
        AT(ROW(to, column + 2 * i + 1) + row) = odd[i];
    }
}

/* Fills `count` rows of `to`. A store that misses the first-level cache holds up those behind it, so their lines are
 * fetched that far. */
INLINE void NAME(transpose_strip)(real_rows from, real_rows to, size_t first, size_t count)
{
    FOR_STEPS (row, 0, from.count, LANES) {
        for (size_t i = 0; row % LINE_REALS == 0 && i < count; i++)
            __builtin_prefetch(ROW(to, first + i) + row + 2 * LINE_REALS, 1, 3);
        for (size_t i = 0; i < count; i += LANES)
            NAME(transpose_square)(from, to, row, first + size_min(i, count - LANES));
    }
}

/* A strip is a cache line wide, so that it uses up the lines that it reads, whatever the stride. */
static void NAME(transpose_reals)(const real_rows *source, const real_rows *target)
{
    real_rows from = *source, to = *target;
    size_t width = size_min(LINE_REALS, to.count);
    FOR_STEPS (first, 0, to.count, width)
        NAME(transpose_strip)(from, to, first, width);
}
