/* What direct_sums.inc and direct_values.inc share. kernels.h defines panels, groups, folds, parts and tiles.
 *
 * The field is only touched along its rows, a tile's width at a time. The products run down the columns of the packed
 * tile, where no stride of the field can make them collide in the cache. A *step* is the two vectors of columns that
 * they take at once. */

#define STEP (2 * LANES)
#define TILE ((size_t)TILE_BYTES / REAL_BYTES)

/* How far the prefetching has got in a run of the next panel's rows. The processor's own prefetcher helps only if each
 * run is fetched in order, and memory is busiest at an even pace. So half of the runs are fetched during the products,
 * and the others during the folds. */
typedef struct {
    const char *row;
    size_t offset;
} NAME(cursor);

typedef struct {
    size_t column, width;
    NAME(cursor) ahead[4];
} NAME(tile);

INLINE NAME(tile) NAME(before_first_tile)(const direct_panel *panel)
{
    return (NAME(tile)){
        .ahead = {{panel->ahead[0]}, {panel->ahead[1]}, {panel->ahead[2]}, {panel->ahead[3]}}};
}

/* False once there are no more. */
INLINE bool NAME(next_tile)(const direct_panel *panel, NAME(tile) * tile)
{
    tile->column += tile->width;
    tile->width = size_min(TILE, panel->field.length - tile->column);
    return tile->width > 0;
}

/* Returns where a run's next bytes are, and moves past them. */
INLINE const char *NAME(take_ahead)(const direct_panel *panel, NAME(cursor) * run, size_t bytes)
{
    const char *start = run->row + run->offset;
    size_t length = panel->field.length * sizeof(real);
    for (run->offset += panel->pace ? bytes : 0; run->offset >= length; run->offset -= length)
        run->row += panel->field.stride * (ptrdiff_t)sizeof(real);
    return start;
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

/* Fetches a group's share of the runs that go with the folds. */
INLINE void NAME(fetch_beside_folds)(const direct_panel *panel, NAME(tile) * tile, size_t folds, size_t width)
{
    for (size_t run = folds / 2; run < folds; run++) {
        const void *ahead = NAME(take_ahead)(panel, &tile->ahead[run], width * sizeof(real));
        NAME(prefetch_reals)(ahead, width);
    }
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
} NAME(operands);

INLINE NAME(operands) NAME(operands_of)(const direct_panel *panel, const NAME(tile) * tile, size_t fold,
                                        size_t part, size_t size)
{
    size_t before = 1 + fold * panel->fold_parts + part;
    const real *waves = (const real *)panel->waves + before * panel->all_groups;
    return (NAME(operands)){.waves = waves + panel->first * size,
                            .fold = NAME(packed_fold)(panel, fold),
                            .parts = ROW(panel->parts, 1 + part * panel->folds + fold) + tile->column,
                            .part_stride = (ptrdiff_t)panel->folds * panel->parts.stride};
}
