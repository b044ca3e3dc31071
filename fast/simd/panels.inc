/* What direct_sums.inc and direct_values.inc share. kernels.h defines panels, groups, folds, parts and tiles.
 *
 * The field is only touched along its rows, a tile's width at a time. The products run down the columns of the packed
 * tile, where no stride of the field can make them collide in the cache. A *step* is the two vectors of columns that
 * they take at once. */

#define STEP (2 * LANES)
#define TILE ((size_t)TILE_BYTES / REAL_BYTES)

/* A tile, and what to prefetch while working on it.
 *
 * Memory is fastest when it is read in order and at an even pace. So each tile fetches the next stretch of each run of
 * the next panel, a tile's width for each group: half of the runs during its products, and half while it folds. */
typedef struct {
    size_t column, width;
    ptrdiff_t ahead[MOST_GROUPS]; /* from the start of a run */
    ptrdiff_t ahead_row;
    size_t ahead_column;
} NAME(tile);

/* Start with zeros. False once there are no more. */
INLINE bool NAME(next_tile)(const direct_panel *panel, NAME(tile) * tile)
{
    tile->column += tile->width;
    tile->width = size_min(TILE, panel->field.length - tile->column);
    ptrdiff_t row = tile->ahead_row;
    size_t column = tile->ahead_column;
    for (size_t group = 0; panel->fetches && group < panel->groups; group++) {
        tile->ahead[group] = row + (ptrdiff_t)column;
        column += TILE;
        if (column >= panel->field.length) {
            row += panel->field.stride;
            column = 0;
        }
    }
    tile->ahead_row = row;
    tile->ahead_column = column;
    return tile->width > 0;
}

/* Finds a tile in each row of a group. */
INLINE void NAME(find_rows)(const direct_panel *panel, const NAME(tile) * tile, size_t group, real **rows)
{
    size_t n = panel->field.count;
    ptrdiff_t distance = (ptrdiff_t)(panel->first + group) * panel->field.stride;
    rows[0] = ROW(panel->field, 0) + tile->column + distance;
    rows[1] = distance == 0 ? rows[0] : ROW(panel->field, n) + tile->column - distance;
    rows[2] = ROW(panel->field, n / 2) + tile->column - distance;
    rows[3] = ROW(panel->field, n / 2) + tile->column + distance;
}

INLINE void NAME(fetch_beside_fold)(const direct_panel *panel, const NAME(tile) * tile, size_t folds,
                                    size_t group, size_t column)
{
    for (size_t run = folds / 2; run < folds && column % LINE_REALS == 0; run++)
        PREFETCH((const real *)panel->ahead[run] + tile->ahead[group] + column);
}

INLINE real *NAME(packed_fold)(const direct_panel *panel, size_t fold)
{
    return (real *)panel->packed + fold * TILE;
}

/* What the products of a block of parts need in a tile. */
typedef struct {
    const real *waves; /* from the panel's first group on */
    real *fold, *parts;
    ptrdiff_t part_stride;
    const real *run;
} NAME(operands);

INLINE NAME(operands) NAME(operands_of)(const direct_panel *panel, const NAME(tile) * tile, size_t fold,
                                        size_t part, size_t size)
{
    size_t before = 1 + fold * panel->fold_parts + part;
    return (NAME(operands)){.waves =
                                (const real *)panel->waves + before * panel->all_groups + panel->first * size,
                            .fold = NAME(packed_fold)(panel, fold),
                            .parts = ROW(panel->parts, 1 + part * panel->folds + fold) + tile->column,
                            .part_stride = (ptrdiff_t)panel->folds * panel->parts.stride,
                            .run = (const real *)panel->ahead[fold / 2] + fold % 2 * TILE / 2};
}
