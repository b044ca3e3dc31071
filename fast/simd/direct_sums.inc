/* Direct sums down the columns of a panel. panels.inc defines folds and parts. */

/* The sums of one vector of columns. Only the first pass has the plain sum, which is mode 0, and the squares. */
typedef struct {
    vector parts[PASS_PARTS], plain, squares;
} NAME(sums);

/* Every wave is 0, 1 or -1 on the edges. */
INLINE void NAME(sum_edges)(const direct_panel *panel, size_t column, real pivot, NAME(sums) * sums)
{
    vector x[4] = {{0}};
#pragma GCC unroll 4
    for (size_t r = 0; r < 4; r++)
        if (r < panel->edge_count)
            x[r] = AT((real *)panel->edges[r] + column) - pivot;
    vector ends = x[0] + x[1], quarters = x[2] + x[3];
    const vector parts[8] = {x[0] - x[1], x[3] - x[2], ends - quarters, {0},
                             x[0] - x[1], x[2] - x[3], ends + quarters, {0}};
#pragma GCC unroll 24
    for (size_t i = 0; i < PASS_PARTS; i++)
        sums->parts[i] = parts[i % 8];
    sums->plain = ends + quarters;
    sums->squares = x[0] * x[0] + x[1] * x[1] + x[2] * x[2] + x[3] * x[3];
}

INLINE void NAME(sum_groups)(const direct_panel *panel, size_t group_rows, bool first_pass, bool measured,
                             const real *waves, size_t column, real pivot, NAME(sums) * sums)
{
    NAME(walk) walk = NAME(walk_start)(panel, group_rows, column);
    for (const real *end = waves + panel->groups * PASS_PARTS; waves < end;
         waves += PASS_PARTS, NAME(walk_on)(&walk, panel, group_rows, first_pass && measured)) {
        vector x[4];
        for (size_t r = 0; r < group_rows; r++)
            x[r] = AT(walk.rows[r]) - pivot;
        if (first_pass && measured) {
            vector squares = x[0] * x[0];
            for (size_t r = 1; r < group_rows; r++)
                squares += x[r] * x[r];
            sums->squares += squares;
        }
        vector folds[4] = {x[0] + x[1], x[0] - x[1], x[0] + x[1], x[0] - x[1]};
        if (group_rows == 4) {
            vector inner = x[2] + x[3], inner_gap = x[3] - x[2];
            folds[0] -= inner;
            folds[1] -= inner_gap;
            folds[2] += inner;
            folds[3] += inner_gap;
        }
        if (first_pass)
            sums->plain += folds[2];
#pragma GCC unroll 24
        for (size_t i = 0; i < PASS_PARTS; i++)
            sums->parts[i] += waves[i] * folds[i % 4];
    }
}

/* Each column's sum and squares in the panel. They are added up afterwards, so that the skew changes no rounding. */
typedef struct {
    real *sums, *squares;
} NAME(column_totals);

INLINE vector NAME(carry)(const direct_panel *panel, vector sum, real *partial)
{
    if (!panel->first)
        sum += AT(partial);
    if (!panel->last)
        AT(partial) = sum;
    return sum;
}

INLINE void NAME(sum_pass)(const direct_panel *panel, size_t group_rows, bool first_pass, bool measured,
                           size_t pass, size_t column, real pivot, real *partial, NAME(column_totals) totals)
{
    NAME(sums) sums = {{{0}}};
    if (panel->first)
        NAME(sum_edges)(panel, column, pivot, &sums);
    const real *waves = (const real *)panel->waves + pass * panel->pass_stride;
    NAME(sum_groups)(panel, group_rows, first_pass, measured, waves, column, pivot, &sums);
    if (first_pass && measured) {
        AT(totals.sums + column) = sums.plain;
        AT(totals.squares + column) = sums.squares;
    }
    real_rows slabs = panel->slabs;
    real *slab = ROW(slabs, pass * PASS_MODES) + 2 * column;
    if (first_pass) {
        vector plain = NAME(carry)(panel, sums.plain, partial + PASS_PARTS * LANES);
        if (panel->last)
            NAME(put_numbers)(plain, (vector){0}, slab);
    }
#pragma GCC unroll 12
    for (size_t i = 0; i < PASS_MODES; i++) {
        vector re = NAME(carry)(panel, sums.parts[2 * i], partial + 2 * i * LANES);
        vector im = NAME(carry)(panel, sums.parts[2 * i + 1], partial + (2 * i + 1) * LANES);
        if (panel->last && pass * PASS_MODES + i + 1 < slabs.count)
            NAME(put_numbers)(re, im, slab += slabs.stride);
    }
}

/* The totals are followed by zeros to the end of a vector. */
INLINE deviations NAME(add_columns)(NAME(column_totals) totals, size_t columns)
{
    deviations total = {0, 0};
    for (size_t start = 0; start < columns; start += LANE_SUM_LIMIT) {
        vector sum = {0}, squares = {0};
        for (size_t i = start; i < size_min(start + LANE_SUM_LIMIT, columns); i += LANES) {
            sum += AT(totals.sums + i);
            squares += AT(totals.squares + i);
        }
        NAME(add_lanes)(sum, squares, &total);
    }
    return total;
}

INLINE deviations NAME(sum_panel)(direct_panel panel, size_t group_rows, bool measured, real pivot,
                                  real *partial)
{
    size_t width = round_up(panel.columns, LANES), pass_reals = (PASS_PARTS + 1) * LANES;
    NAME(column_totals) totals = {partial, partial + width};
    AT(totals.sums + width - LANES) = AT(totals.squares + width - LANES) = (vector){0};
    partial += 2 * width;
    FOR_COLUMNS (column, panel) {
        NAME(prefetch_edges)(&panel, column);
        NAME(sum_pass)(&panel, group_rows, true, measured, 0, column, pivot, partial, totals);
        partial += pass_reals;
        for (size_t pass = 1; pass < panel.passes; pass++, partial += pass_reals)
            NAME(sum_pass)(&panel, group_rows, false, measured, pass, column, pivot, partial, totals);
    }
    return measured ? NAME(add_columns)(totals, width) : (deviations){0, 0};
}

static deviations NAME(direct_sums)(const direct_panel *panel, double pivot, void *partial)
{
    if (!panel->rows[2])
        return NAME(sum_panel)(*panel, 2, true, (real)pivot, partial);
    return panel->cached ? NAME(sum_panel)(*panel, 4, false, 0, partial)
                         : NAME(sum_panel)(*panel, 4, true, (real)pivot, partial);
}
