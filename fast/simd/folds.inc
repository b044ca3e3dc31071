/* Direct sums down the columns of a field: folding its rows by symmetry, and a small matrix product. */

/* From rows j, N - j, N/2 - j and N/2 + j to their four folds, for vectors or for reals. */
#define FOLD(a, b, c, d, folds)                                                                              \
    (folds)[0] = ((a) + (b)) + ((c) + (d)), (folds)[1] = ((a) + (b)) - ((c) + (d)),                          \
    (folds)[2] = ((a) - (b)) + ((d) - (c)), (folds)[3] = ((a) - (b)) - ((d) - (c))
#define UNFOLD(a, b, c, d, folds)                                                                            \
    (d) = ((folds)[0] - (folds)[1]) + ((folds)[2] - (folds)[3]),                                             \
    (c) = ((folds)[0] - (folds)[1]) - ((folds)[2] - (folds)[3]),                                             \
    (b) = ((folds)[0] + (folds)[1]) - ((folds)[2] + (folds)[3]),                                             \
    (a) = ((folds)[0] + (folds)[1]) + ((folds)[2] + (folds)[3])

INLINE deviations NAME(fold_rows)(group_panel panel, size_t listed, real pivot, real *folded)
{
    deviations total = {0, 0};
    vector sum = {0}, squares = {0};
    size_t whole = panel.length - panel.length % LANES, fold_step = panel.count * panel.pitch;
    for (size_t j = 0; j < panel.count; j++, folded += panel.pitch) {
        row_group group = panel.groups[j];
        vector group_sum = {0}, group_squares = {0};
        for (size_t i = 0; i < whole; i += LANES) {
            vector x[FOLDS] = {{0}}, folds[FOLDS];
            for (size_t r = 0; r < listed; r++)
                x[r] = AT((real *)group.rows[r] + panel.first + i) - pivot;
            FOLD(x[0], x[1], x[2], x[3], folds);
            for (size_t f = 0; f < FOLDS; f++)
                AT(folded + f * fold_step + i) = folds[f];
            group_sum += folds[0];
            group_squares += x[0] * x[0] + x[1] * x[1] + x[2] * x[2] + x[3] * x[3];
        }
        sum += group_sum * (real)group.weight;
        squares += group_squares * (real)group.weight;
        for (size_t i = whole; i < panel.length; i++) {
            real x[FOLDS] = {0}, folds[FOLDS];
            for (size_t r = 0; r < listed; r++)
                x[r] = NAME(deviation)(((real *)group.rows[r])[panel.first + i], pivot, group.weight, &total);
            FOLD(x[0], x[1], x[2], x[3], folds);
            for (size_t f = 0; f < FOLDS; f++)
                folded[f * fold_step + i] = folds[f];
        }
    }
    NAME(add_lanes)(sum, squares, &total);
    return total;
}

static deviations NAME(fold)(const group_panel *panel, double pivot, void *folded)
{
    return panel->groups->rows[2] ? NAME(fold_rows)(*panel, 4, (real)pivot, folded)
                                  : NAME(fold_rows)(*panel, 2, (real)pivot, folded);
}

INLINE void NAME(unfold_rows)(const real *folded, size_t listed, real mean, group_panel panel)
{
    size_t whole = panel.length - panel.length % LANES, fold_step = panel.count * panel.pitch;
    for (size_t j = 0; j < panel.count; j++, folded += panel.pitch) {
        row_group group = panel.groups[j];
        for (size_t i = 0; i < whole; i += LANES) {
            vector x[FOLDS], folds[FOLDS];
            for (size_t f = 0; f < FOLDS; f++)
                folds[f] = AT(folded + f * fold_step + i);
            UNFOLD(x[0], x[1], x[2], x[3], folds);
            for (size_t r = 0; r < listed; r++)
                AT((real *)group.rows[r] + panel.first + i) = x[r] + mean;
        }
        for (size_t i = whole; i < panel.length; i++) {
            real x[FOLDS], folds[FOLDS];
            for (size_t f = 0; f < FOLDS; f++)
                folds[f] = folded[f * fold_step + i];
            UNFOLD(x[0], x[1], x[2], x[3], folds);
            for (size_t r = 0; r < listed; r++)
                ((real *)group.rows[r])[panel.first + i] = x[r] + mean;
        }
    }
}

static void NAME(unfold)(const void *folded, double mean, const group_panel *panel)
{
    if (panel->groups->rows[2])
        NAME(unfold_rows)(folded, 4, (real)mean, *panel);
    else
        NAME(unfold_rows)(folded, 2, (real)mean, *panel);
}

/* A tile of the product stays in registers: 16 of AVX-512's 32, or 8 of the others' 16. */
#define TILE_ROWS 4
#define TILE_VECTORS (VECTOR_BYTES == 64 ? 4 : 2)

INLINE void NAME(combine_tile)(weight_matrix matrix, real_rows terms, bool add, real_rows sums, size_t row,
                               size_t column, size_t height, size_t width)
{
    vector tile[TILE_ROWS][TILE_VECTORS] = {{{0}}};
    const real *weights = (const real *)matrix.weights + row * matrix.row_step;
    for (size_t j = 0; j < terms.count; j++, weights += matrix.term_step)
        for (size_t i = 0; i < height; i++)
            for (size_t v = 0; v < width; v++)
                tile[i][v] += weights[i * matrix.row_step] * AT(ROW(terms, j) + column + v * LANES);
    for (size_t i = 0; i < height; i++)
        for (size_t v = 0; v < width; v++) {
            real *sum = ROW(sums, row + i) + column + v * LANES;
            if (add)
                tile[i][v] += AT(sum);
            AT(sum) = tile[i][v];
        }
}

INLINE void NAME(combine_strip)(weight_matrix matrix, real_rows terms, bool add, real_rows sums,
                                size_t column, size_t width)
{
    size_t row = 0;
    for (; row + TILE_ROWS <= sums.count; row += TILE_ROWS)
        NAME(combine_tile)(matrix, terms, add, sums, row, column, TILE_ROWS, width);
    if (sums.count - row == 3)
        NAME(combine_tile)(matrix, terms, add, sums, row, column, 3, width);
    else if (sums.count - row == 2)
        NAME(combine_tile)(matrix, terms, add, sums, row, column, 2, width);
    else if (sums.count - row == 1)
        NAME(combine_tile)(matrix, terms, add, sums, row, column, 1, width);
}

static void NAME(combine)(const weight_matrix *weights, const real_rows *terms, bool add,
                          const real_rows *sums)
{
    size_t column = 0;
    for (; column + TILE_VECTORS * LANES <= sums->length; column += TILE_VECTORS * LANES)
        NAME(combine_strip)(*weights, *terms, add, *sums, column, TILE_VECTORS);
    for (; column < sums->length; column += LANES)
        NAME(combine_strip)(*weights, *terms, add, *sums, column, 1);
}
