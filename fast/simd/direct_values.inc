/* The inverse of direct_sums.inc: adds up the modes' waves down the columns of a panel. */

/* The modes of one vector of columns. Only the first pass has the plain term, which is twice mode 0. */
typedef struct {
    vector parts[PASS_PARTS], plain;
} NAME(terms);

INLINE void NAME(get_terms)(real_rows slabs, bool first_pass, size_t pass, size_t column, NAME(terms) * terms)
{
    const real *slab = ROW(slabs, pass * PASS_MODES) + 2 * column;
    if (first_pass)
        terms->plain = 2 * SHUFFLE(AT(slab), AT(slab + LANES), EVEN_LANES);
#pragma GCC unroll 12
    for (size_t i = 0; i < PASS_MODES; i++) {
        if (pass * PASS_MODES + i + 1 >= slabs.count)
            continue;
        slab += slabs.stride;
        NAME(get_parts)(slab, &terms->parts[2 * i], &terms->parts[2 * i + 1]);
    }
}

INLINE void NAME(put_values)(bool first_pass, vector values, real mean, real *row)
{
    if (!first_pass)
        values += AT(row);
    AT(row) = values + mean;
}

/* Every wave is 0, 1 or -1 on the edges. */
INLINE void NAME(evaluate_edges)(const direct_panel *panel, bool first_pass, size_t column, real mean,
                                 const NAME(terms) * terms)
{
    vector parts[8] = {{0}};
#pragma GCC unroll 24
    for (size_t i = 0; i < PASS_PARTS; i++)
        parts[i % 8] += terms->parts[i];
    vector ends = terms->plain + 2 * (parts[6] + parts[2]), ends_gap = 2 * (parts[0] + parts[4]);
    vector quarters = terms->plain + 2 * (parts[6] - parts[2]), quarters_gap = 2 * (parts[5] - parts[1]);
    vector x[4] = {ends + ends_gap, ends - ends_gap, quarters + quarters_gap, quarters - quarters_gap};
#pragma GCC unroll 4
    for (size_t r = 0; r < 4; r++)
        if (r < panel->edge_count)
            NAME(put_values)(first_pass, x[r], mean, (real *)panel->edges[r] + column);
}

INLINE void NAME(evaluate_pass)(const direct_panel *panel, size_t group_rows, bool first_pass, size_t pass,
                                size_t column, real mean)
{
    NAME(terms) terms = {{{0}}};
    NAME(get_terms)(panel->slabs, first_pass, pass, column, &terms);
    if (panel->first)
        NAME(evaluate_edges)(panel, first_pass, column, mean, &terms);
    const real *waves = (const real *)panel->waves + pass * panel->pass_stride;
    NAME(walk) walk = NAME(walk_start)(panel, group_rows, column);
    for (const real *end = waves + panel->groups * PASS_PARTS; waves < end;
         waves += PASS_PARTS, NAME(walk_on)(&walk, panel, group_rows, first_pass)) {
        vector folds[4] = {waves[0] * terms.parts[0], waves[1] * terms.parts[1],
                           terms.plain + waves[2] * terms.parts[2], waves[3] * terms.parts[3]};
#pragma GCC unroll 20
        for (size_t i = 4; i < PASS_PARTS; i++)
            folds[i % 4] += waves[i] * terms.parts[i];
        vector outer = folds[2] + folds[0], inner = folds[2] - folds[0];
        vector outer_gap = folds[3] + folds[1], inner_gap = folds[3] - folds[1];
        vector x[4] = {outer + outer_gap, outer - outer_gap, inner - inner_gap, inner + inner_gap};
        for (size_t r = 0; r < group_rows; r++)
            NAME(put_values)(first_pass, x[r], mean, walk.rows[r]);
    }
}

INLINE void NAME(evaluate_panel)(direct_panel panel, size_t group_rows, real mean)
{
    FOR_COLUMNS (column, panel) {
        NAME(prefetch_edges)(&panel, column);
        NAME(evaluate_pass)(&panel, group_rows, true, 0, column, panel.passes == 1 ? mean : 0);
        for (size_t pass = 1; pass < panel.passes; pass++)
            NAME(evaluate_pass)(&panel, group_rows, false, pass, column, pass + 1 == panel.passes ? mean : 0);
    }
}

static void NAME(direct_values)(const direct_panel *panel, double mean)
{
    if (panel->rows[2])
        NAME(evaluate_panel)(*panel, 4, (real)mean);
    else
        NAME(evaluate_panel)(*panel, 2, (real)mean);
}
