/* Direct sums down the columns of a panel. */

/* Folds column i of a group's rows, less the pivot, as a vector or as a real. */
#define FOLD_COLUMN(type, squares)                                                                           \
    do {                                                                                                     \
        type a = *(type *)(rows[0] + i) - pivot, b = *(type *)(rows[1] + i) - pivot;                         \
        type outer = a + b, outer_gap = a - b, square = a * a + b * b;                                       \
        if (folds == 2) {                                                                                    \
            *(type *)(packed + i) = outer;                                                                   \
            *(type *)(packed + TILE + i) = outer_gap;                                                        \
        } else {                                                                                             \
            type c = *(type *)(rows[2] + i) - pivot, d = *(type *)(rows[3] + i) - pivot;                     \
            type inner = c + d, inner_gap = d - c;                                                           \
            square = square + c * c + d * d;                                                                 \
            *(type *)(packed + i) = outer - inner;                                                           \
            *(type *)(packed + TILE + i) = outer_gap - inner_gap;                                            \
            *(type *)(packed + 2 * TILE + i) = outer + inner;                                                \
            *(type *)(packed + 3 * TILE + i) = outer_gap + inner_gap;                                        \
        }                                                                                                    \
        (squares) += square;                                                                                 \
    } while (0)

/* Packs the folds of a tile, and returns its squares. */
INLINE vector NAME(fold_tile)(const direct_panel *panel, NAME(tile) * tile, size_t folds, size_t width,
                              real pivot)
{
    real *packed = panel->packed, *rows[4];
    vector total = {0};
    for (size_t group = 0; group < panel->groups; group++, packed += folds * TILE) {
        NAME(fetch_beside_folds)(panel, tile, folds, width);
        NAME(find_rows)(panel, tile, group, rows);
        vector squares = {0};
        real rest = 0;
        size_t i = 0;
        /* With a fixed count, the loop unrolls even if the tile is narrower. */
#pragma GCC unroll 16
        for (size_t done = 0; done < TILE; done += LANES) {
            if (i + LANES <= width) {
                FOLD_COLUMN(vector, squares);
                i += LANES;
            }
        }
        for (; i < width; i++)
            FOLD_COLUMN(real, rest);
        total += ((const real *)panel->waves)[panel->first + group] * (squares + (vector){rest});
    }
    return total;
}

INLINE void NAME(add_to_part)(const direct_panel *panel, vector sum, real *part)
{
    if (panel->first > 0)
        sum += AT(part);
    AT(part) = sum;
}

/* Mode 0 takes the fold of the even modes' cosines. */
INLINE void NAME(sum_plainly)(const direct_panel *panel, const NAME(tile) * tile)
{
    vector sums[TILE / LANES] = {{0}};
    const real *shares = (const real *)panel->waves + panel->first;
    const real *fold = NAME(packed_fold)(panel, panel->folds - 2);
    for (size_t group = 0; group < panel->groups; group++, fold += panel->folds * TILE) {
#pragma GCC unroll 16
        for (size_t i = 0; i < TILE / LANES; i++)
            sums[i] += shares[group] * AT(fold + i * LANES);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < TILE / LANES; i++)
        NAME(add_to_part)(panel, sums[i], ROW(panel->parts, 0) + tile->column + i * LANES);
}

INLINE void NAME(sum_block)(const direct_panel *panel, NAME(tile) * tile, size_t fold, size_t first,
                            size_t size)
{
    NAME(operands) block = NAME(operands_of)(panel, tile, fold, first, size);
    for (size_t i = 0; i < tile->width; i += STEP) {
        const char *ahead = NAME(take_ahead)(panel, &tile->ahead[fold / 2], panel->groups * panel->pace);
        vector sums[BLOCK_PARTS][2] = {{{0}}};
        const real *waves = block.waves, *values = block.fold + i;
        for (size_t group = 0; group < panel->groups; group++, waves += size, values += panel->folds * TILE) {
            PREFETCH(ahead + group * panel->pace);
            vector low = AT(values), high = AT(values + LANES);
#pragma GCC unroll 6
            for (size_t part = 0; part < size; part++) {
                sums[part][0] += waves[part] * low;
                sums[part][1] += waves[part] * high;
            }
        }
        real *row = block.parts + i;
#pragma GCC unroll 6
        for (size_t part = 0; part < size; part++, row += block.part_stride) {
            NAME(add_to_part)(panel, sums[part][0], row);
            NAME(add_to_part)(panel, sums[part][1], row + LANES);
        }
    }
}

static double NAME(direct_sums)(const direct_panel *given, double pivot)
{
    direct_panel panel = *given;
    NAME(tile) tile = NAME(before_first_tile)(&panel);
    double squares = 0;
    while (NAME(next_tile)(&panel, &tile)) {
        /* A loop of its own for whole tiles. */
        if (tile.width < TILE)
            squares += NAME(lane_sum)(NAME(fold_tile)(&panel, &tile, panel.folds, tile.width, (real)pivot));
        else if (panel.folds == 2)
            squares += NAME(lane_sum)(NAME(fold_tile)(&panel, &tile, 2, TILE, (real)pivot));
        else
            squares += NAME(lane_sum)(NAME(fold_tile)(&panel, &tile, 4, TILE, (real)pivot));
        NAME(sum_plainly)(&panel, &tile);
        for (size_t fold = 0; fold < panel.folds; fold++)
            for (size_t part = 0, size; part < panel.fold_parts; part += size) {
                size = block_parts(panel.fold_parts - part);
                if (size == BLOCK_PARTS)
                    NAME(sum_block)(&panel, &tile, fold, part, BLOCK_PARTS);
                else
                    NAME(sum_block)(&panel, &tile, fold, part, FEWEST_PARTS);
            }
    }
    return squares;
}
