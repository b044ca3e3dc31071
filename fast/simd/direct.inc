/* Direct sums down the columns of a panel, a vector of columns at a time, with a pass's modes in registers.
 *
 * Rows j, N - j, N/2 - j and N/2 + j meet the same sines and cosines up to sign. So they are folded first, into
 * what goes with the cosines of odd modes, their sines, the cosines of even modes and their sines. */

/* Two registers a mode: AVX-512 has 32, and the others 16. */
#define PASS_MODES (VECTOR_BYTES == 64 ? 12 : 4)
#define PASS_WAVES (2 * PASS_MODES + 1)

#define ASCENDING(r) ((r) == 0 || (r) == 3)

/* Where a walk down one vector of columns has got to. */
typedef struct {
    real *rows[4], *second; /* second is rows[1], but for group 0 */
    const real *ahead[4];
    ptrdiff_t offset, ahead_offset, ahead_step;
} NAME(walk);

INLINE NAME(walk) NAME(walk_start)(const direct_panel *panel, size_t listed, size_t column)
{
    NAME(walk) walk = {.ahead_step = panel->ahead_stride ? panel->ahead_stride : (ptrdiff_t)LANES};
    for (size_t r = 0; r < listed; r++) {
        size_t done = column * panel->groups;
        walk.rows[r] = (real *)panel->rows[r] + column;
        walk.ahead[r] = (real *)panel->ahead[r] + (panel->ahead_stride ? column
                                                   : ASCENDING(r)      ? done
                                                                       : panel->columns - done);
    }
    walk.second = walk.rows[panel->first ? 0 : 1];
    return walk;
}

INLINE real *NAME(walk_row)(const NAME(walk) * walk, size_t r)
{
    return r == 1 ? walk->second : walk->rows[r] + (ASCENDING(r) ? walk->offset : -walk->offset);
}

INLINE void NAME(walk_on)(NAME(walk) * walk, const direct_panel *panel, size_t listed, bool prefetch)
{
    for (size_t r = 0; prefetch && r < listed; r++)
        __builtin_prefetch(walk->ahead[r] + (ASCENDING(r) ? walk->ahead_offset : -walk->ahead_offset), 0, 2);
    walk->ahead_offset += walk->ahead_step;
    walk->offset += panel->stride;
    walk->second = walk->rows[1] - walk->offset;
}

/* sums[0] is the plain sum, and sums[2 i + 1] and sums[2 i + 2] are the parts of the pass's mode i. */
INLINE vector NAME(sum_groups)(const direct_panel *panel, size_t listed, bool first_pass, const real *waves,
                               size_t column, real pivot, vector *sums)
{
    vector squares = {0};
    NAME(walk) walk = NAME(walk_start)(panel, listed, column);
    for (size_t j = 0; j < panel->groups;
         j++, waves += PASS_WAVES, NAME(walk_on)(&walk, panel, listed, first_pass)) {
        vector x[4] = {{0}};
        for (size_t r = 0; r < listed; r++)
            x[r] = AT(NAME(walk_row)(&walk, r)) - pivot;
        if (first_pass)
            squares += waves[0] * (x[0] * x[0] + x[1] * x[1] + x[2] * x[2] + x[3] * x[3]);
        vector outer = x[0] + x[1], inner = x[2] + x[3], outer_gap = x[0] - x[1], inner_gap = x[3] - x[2];
        vector folds[4] = {outer - inner, outer_gap - inner_gap, outer + inner, outer_gap + inner_gap};
        if (first_pass)
            sums[0] += waves[0] * folds[2];
#pragma GCC unroll 24
        for (size_t i = 1; i < PASS_WAVES; i++)
            sums[i] += waves[i] * folds[(i - 1) % (listed == 4 ? 4 : 2)];
    }
    return squares;
}

INLINE void NAME(put_mode)(vector re, vector im, real *numbers)
{
    AT(numbers) = SHUFFLE(re, im, ZIP_LOW);
    AT(numbers + LANES) = SHUFFLE(re, im, ZIP_HIGH);
}

#define LANE_NUMBER(i) (i)

/* The last vector of columns overlaps the one before, and only its new lanes count. */
INLINE vector NAME(new_lanes)(vector v, size_t repeated)
{
    return (vector)((NAME(lanes))v & ((vector){EACH_LANE(LANE_NUMBER)} >= (real)repeated));
}

INLINE void NAME(sum_pass)(const direct_panel *panel, size_t listed, bool first_pass, size_t pass,
                           size_t column, size_t repeated, real pivot, real *partial, deviations *total)
{
    vector sums[PASS_WAVES] = {{0}};
    const real *waves = (const real *)panel->waves + pass * panel->pass_stride;
    vector squares = NAME(sum_groups)(panel, listed, first_pass, waves, column, pivot, sums);
    if (first_pass)
        NAME(add_lanes)(NAME(new_lanes)(sums[0], repeated), NAME(new_lanes)(squares, repeated), total);
#pragma GCC unroll 25
    for (size_t i = 0; i < PASS_WAVES; i++) {
        if (!panel->first)
            sums[i] += AT(partial + i * LANES);
        if (!panel->last)
            AT(partial + i * LANES) = sums[i];
    }
    if (!panel->last)
        return;
    real_rows slabs = panel->slabs;
    if (first_pass)
        NAME(put_mode)(sums[0], (vector){0}, ROW(slabs, 0) + 2 * column);
#pragma GCC unroll 12
    for (size_t i = 0; i < PASS_MODES; i++)
        if (pass * PASS_MODES + i + 1 < slabs.count)
            NAME(put_mode)
    (sums[2 * i + 1], sums[2 * i + 2], ROW(slabs, pass * PASS_MODES + i + 1) + 2 * column);
}

INLINE deviations NAME(sum_panel)(direct_panel panel, size_t listed, real pivot, real *partial)
{
    deviations total = {0, 0};
    FOR_STEPS (column, 0, panel.columns, LANES) {
        NAME(sum_pass)(&panel, listed, true, 0, column, next - column, pivot, partial, &total);
        partial += PASS_WAVES * LANES;
        for (size_t pass = 1; pass < panel.passes; pass++, partial += PASS_WAVES * LANES)
            NAME(sum_pass)(&panel, listed, false, pass, column, 0, pivot, partial, &total);
    }
    return total;
}

static deviations NAME(direct_sums)(const direct_panel *panel, double pivot, void *partial)
{
    return panel->rows[2] ? NAME(sum_panel)(*panel, 4, (real)pivot, partial)
                          : NAME(sum_panel)(*panel, 2, (real)pivot, partial);
}

INLINE void NAME(get_modes)(real_rows slabs, size_t pass, size_t column, vector *modes)
{
#pragma GCC unroll 13
    for (size_t i = 0; i <= PASS_MODES; i++) {
        size_t k = pass * PASS_MODES + i;
        if (k >= slabs.count || (i == 0 && pass > 0))
            continue;
        vector low = AT(ROW(slabs, k) + 2 * column), high = AT(ROW(slabs, k) + 2 * column + LANES);
        modes[i == 0 ? 0 : 2 * i - 1] = SHUFFLE(low, high, EVEN_LANES);
        if (i > 0)
            modes[2 * i] = SHUFFLE(low, high, ODD_LANES);
    }
}

INLINE void NAME(evaluate_pass)(const direct_panel *panel, size_t listed, bool first_pass, size_t pass,
                                size_t column, real mean)
{
    vector modes[PASS_WAVES] = {{0}};
    NAME(get_modes)(panel->slabs, pass, column, modes);
    const real *waves = (const real *)panel->waves + pass * panel->pass_stride;
    NAME(walk) walk = NAME(walk_start)(panel, listed, column);
    for (size_t j = 0; j < panel->groups;
         j++, waves += PASS_WAVES, NAME(walk_on)(&walk, panel, listed, first_pass)) {
        vector folds[4] = {waves[1] * modes[1], waves[2] * modes[2], waves[3] * modes[3],
                           waves[4] * modes[4]};
#pragma GCC unroll 20
        for (size_t i = 5; i < PASS_WAVES; i++)
            folds[(i - 1) % 4] += waves[i] * modes[i];
        if (first_pass)
            folds[2] += waves[0] * modes[0];
        vector outer = folds[2] + folds[0], inner = folds[2] - folds[0];
        vector outer_gap = folds[3] + folds[1], inner_gap = folds[3] - folds[1];
        vector x[4] = {outer + outer_gap, outer - outer_gap, inner - inner_gap, inner + inner_gap};
        /* A group may list a row twice, so every row is read before any is written. */
        for (size_t r = 0; !first_pass && r < listed; r++)
            x[r] += AT(NAME(walk_row)(&walk, r));
        for (size_t r = 0; r < listed; r++)
            AT(NAME(walk_row)(&walk, r)) = x[r] + mean;
    }
}

INLINE void NAME(evaluate_panel)(direct_panel panel, size_t listed, real mean)
{
    FOR_STEPS (column, 0, panel.columns, LANES) {
        NAME(evaluate_pass)(&panel, listed, true, 0, column, panel.passes == 1 ? mean : 0);
        for (size_t pass = 1; pass < panel.passes; pass++)
            NAME(evaluate_pass)(&panel, listed, false, pass, column, pass + 1 == panel.passes ? mean : 0);
    }
}

static void NAME(direct_values)(const direct_panel *panel, double mean)
{
    if (panel->rows[2])
        NAME(evaluate_panel)(*panel, 4, (real)mean);
    else
        NAME(evaluate_panel)(*panel, 2, (real)mean);
}
