/* Walking a direct_panel (kernels.h), a vector of columns at a time, with a pass's modes in registers.
 *
 * The `group_rows` rows of a group, 4 or 2, are added and subtracted into four *folds*: what multiplies the
 * cosines of odd modes, their sines, the cosines of even modes and their sines. *Part* 2 i of a pass is the real
 * part of its mode i, counting from 0, and part 2 i + 1 the imaginary one. */

/* Two registers a mode: AVX-512 has 32, and the others 16. A multiple of 4, so that all passes fold alike. */
#define PASS_MODES (VECTOR_BYTES == 64 ? 12 : 4)
#define PASS_PARTS (2 * PASS_MODES)

#define ASCENDING(r) ((r) == 0 || (r) == 3)

/* Steps through the panel's columns. The first two steps may overlap, and so may the last two. */
#define FOR_COLUMNS(column, panel)                                                                           \
    for (size_t next = 0, (column) = 0; next < (panel).columns;                                              \
         next += next == 0 && (panel).skew ? (panel).skew : LANES,                                           \
                (column) = size_min(next, (panel).columns - LANES))

/* Where a walk down one vector of columns has got to. */
typedef struct {
    real *rows[4];
    const real *ahead[4];
    ptrdiff_t ahead_offset, ahead_step;
} NAME(walk);

INLINE NAME(walk) NAME(walk_start)(const direct_panel *panel, size_t group_rows, size_t column)
{
    NAME(walk) walk = {.ahead_step = panel->ahead_stride ? panel->ahead_stride : (ptrdiff_t)LANES};
    walk.ahead_offset = (ptrdiff_t)(panel->ahead_stride ? column : column * panel->groups);
    for (size_t r = 0; r < group_rows; r++) {
        walk.rows[r] = (real *)panel->rows[r] + column;
        walk.ahead[r] = panel->ahead[r];
    }
    return walk;
}

INLINE void NAME(walk_on)(NAME(walk) * walk, const direct_panel *panel, size_t group_rows, bool prefetch)
{
    for (size_t r = 0; r < group_rows; r++) {
        if (prefetch)
            PREFETCH(walk->ahead[r] + walk->ahead_offset);
        walk->rows[r] += ASCENDING(r) ? panel->stride : -panel->stride;
    }
    walk->ahead_offset += walk->ahead_step;
}

INLINE void NAME(prefetch_edges)(const direct_panel *panel, size_t column)
{
    for (size_t r = 0; panel->edges_ahead && r < panel->edge_count; r++)
        PREFETCH((const char *)((real *)panel->edges[r] + column) + panel->edges_ahead);
}
