/* The inverse of direct_sums.inc: adds up the modes' waves down the columns of a panel. */

/* The first block of a fold sets it, and the others add to it. */
INLINE void NAME(evaluate_block)(const direct_panel *panel, NAME(tile) * tile, size_t fold, size_t first,
                                 size_t size)
{
    NAME(operands) block = NAME(operands_of)(panel, tile, fold, first, size);
    for (size_t i = 0; i < tile->width; i += STEP) {
        const char *ahead = NAME(take_ahead)(panel, &tile->ahead[fold / 2], panel->groups * panel->pace);
        vector terms[BLOCK_PARTS][2];
        const real *row = block.parts + i, *waves = block.waves;
#pragma GCC unroll 6
        for (size_t part = 0; part < size; part++, row += block.part_stride) {
            terms[part][0] = AT(row);
            terms[part][1] = AT(row + LANES);
        }
        real *values = block.fold + i;
        for (size_t group = 0; group < panel->groups; group++, waves += size, values += panel->folds * TILE) {
            PREFETCH(ahead + group * panel->pace);
            vector low = waves[0] * terms[0][0], high = waves[0] * terms[0][1];
            if (first > 0) {
                low += AT(values);
                high += AT(values + LANES);
            }
#pragma GCC unroll 6
            for (size_t part = 1; part < size; part++) {
                low += waves[part] * terms[part][0];
                high += waves[part] * terms[part][1];
            }
            AT(values) = low;
            AT(values + LANES) = high;
        }
    }
}

/* Turns the folds of one vector of columns into the rows of their group. `plain` has mode 0. */
INLINE void NAME(unfold)(size_t folds, const real *packed, const real *plain, real *rows)
{
    vector outer = AT(packed + (folds - 2) * TILE) + AT(plain), outer_gap = AT(packed + (folds - 1) * TILE);
    if (folds == 4) {
        vector odd = AT(packed), odd_gap = AT(packed + TILE);
        vector inner = outer - odd, inner_gap = outer_gap - odd_gap;
        outer += odd;
        outer_gap += odd_gap;
        AT(rows + 2 * TILE) = inner - inner_gap;
        AT(rows + 3 * TILE) = inner + inner_gap;
    }
    AT(rows) = outer + outer_gap;
    AT(rows + TILE) = outer - outer_gap;
}

/* Stores that follow each other are merged, so a group's rows are written one after another. */
INLINE void NAME(unfold_tile)(const direct_panel *panel, NAME(tile) * tile, size_t folds, size_t width,
                              real mean)
{
    const real *packed = panel->packed, *plain = ROW(panel->parts, 0) + tile->column;
    for (size_t group = 0; group < panel->groups; group++, packed += folds * TILE) {
        NAME(fetch_beside_folds)(panel, tile, folds, width);
        real *rows[4], values[4 * TILE] __attribute__((aligned(CACHE_LINE)));
#pragma GCC unroll 16
        for (size_t i = 0; i < TILE; i += LANES) {
            NAME(unfold)(folds, packed + i, plain + i, values + i);
        }
        NAME(find_rows)(panel, tile, group, rows);
#pragma GCC unroll 4
        for (size_t r = 0; r < folds; r++) {
            size_t i = 0;
            for (; i + LANES <= width; i += LANES)
                AT(rows[r] + i) = AT(values + r * TILE + i) + mean;
            for (; i < width; i++)
                rows[r][i] = values[r * TILE + i] + mean;
        }
    }
}

static void NAME(direct_values)(const direct_panel *given, double mean)
{
    direct_panel panel = *given;
    NAME(tile) tile = NAME(before_first_tile)(&panel);
    while (NAME(next_tile)(&panel, &tile)) {
        for (size_t fold = 0; fold < panel.folds; fold++)
            for (size_t part = 0, size; part < panel.fold_parts; part += size) {
                size = block_parts(panel.fold_parts - part);
                if (size == BLOCK_PARTS)
                    NAME(evaluate_block)(&panel, &tile, fold, part, BLOCK_PARTS);
                else
                    NAME(evaluate_block)(&panel, &tile, fold, part, FEWEST_PARTS);
            }
        /* A loop of its own for whole tiles. */
        if (tile.width < TILE)
            NAME(unfold_tile)(&panel, &tile, panel.folds, tile.width, (real)mean);
        else if (panel.folds == 2)
            NAME(unfold_tile)(&panel, &tile, 2, TILE, (real)mean);
        else
            NAME(unfold_tile)(&panel, &tile, 4, TILE, (real)mean);
    }
}
