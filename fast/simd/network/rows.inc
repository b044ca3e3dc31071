/* One sample times a matrix, summed in doubles. Each entry is used once, so the cache sets the pace, and it is fastest
 * at whole rows, a GROUP at a time. The entries are floats if `narrow`, and otherwise doubles. */

typedef double doubles __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(double)), may_alias));

enum { WIDE = VECTOR_BYTES / sizeof(double), GROUP = 8 };

INLINE doubles vector_at(const void *row, size_t o, bool narrow)
{
    return narrow ? (doubles)WIDEN((const float *)row + o) : *(const doubles *)((const double *)row + o);
}

INLINE double entry_at(const void *row, size_t o, bool narrow)
{
    return narrow ? ((const float *)row)[o] : ((const double *)row)[o];
}

/* The same vectors of each of a group's rows, from column `o` on. */
INLINE void add_across(size_t count, const void *const *rows, bool narrow, const double *values, size_t o,
                       size_t vectors, double *sums)
{
    doubles held[4];
    EACH(j, vectors) held[j] = ((doubles *)(sums + o))[j];
    EACH(k, count) EACH(j, vectors) held[j] += values[k] * vector_at(rows[k], o + j * WIDE, narrow);
    EACH(j, vectors)((doubles *)(sums + o))[j] = held[j];
}

INLINE void add_group(size_t count, const void *const *rows, bool narrow, const double *values, size_t length,
                      double *sums)
{
    double factors[GROUP]; /* which no store to the sums can change */
    EACH(k, count) factors[k] = values[k];
    size_t o = 0;
    for (; o + 4 * WIDE <= length; o += 4 * WIDE)
        add_across(count, rows, narrow, factors, o, 4, sums);
    for (; o + WIDE <= length; o += WIDE)
        add_across(count, rows, narrow, factors, o, 1, sums);
    for (; o < length; o++)
        EACH(k, count) sums[o] += factors[k] * entry_at(rows[k], o, narrow);
}

/* Takes the columns from `o` on in runs of `vectors`, and returns the first that is left. */
INLINE size_t add_columns(size_t count, const float *const *rows, const double *values, size_t o,
                          size_t length, size_t vectors, double *sums)
{
    for (; o + vectors * WIDE <= length; o += vectors * WIDE) {
        doubles held[8];
        EACH(j, vectors) held[j] = ((doubles *)(sums + o))[j];
        for (size_t k = 0; k < count; k++)
            EACH(j, vectors) held[j] += values[k] * (doubles)WIDEN(rows[k] + o + j * WIDE);
        EACH(j, vectors)((doubles *)(sums + o))[j] = held[j];
    }
    return o;
}

static void add_rows(size_t count, const float *const *rows, const double *values, size_t length,
                     double *sums)
{
    /* The sums of a short row stay in registers. */
    for (; length > 8 * WIDE && count >= GROUP; count -= GROUP, rows += GROUP, values += GROUP) {
        const void *group[GROUP];
        EACH(k, GROUP) group[k] = rows[k];
        add_group(GROUP, group, true, values, length, sums);
    }
    size_t o = add_columns(count, rows, values, 0, length, 8, sums);
    o = add_columns(count, rows, values, o, length, 4, sums);
    o = add_columns(count, rows, values, o, length, 2, sums);
    for (o = add_columns(count, rows, values, o, length, 1, sums); o < length; o++) {
        double sum = sums[o];
        for (size_t k = 0; k < count; k++)
            sum += values[k] * rows[k][o];
        sums[o] = sum;
    }
}

/* Several rows at once, which share the loads of the values and do not wait for each other's sums. */
INLINE void dot_group(size_t count, const void *const *rows, bool narrow, const double *values, size_t length,
                      double *sums)
{
    size_t whole = length / WIDE * WIDE;
    doubles held[GROUP] = {{0}};
    for (size_t o = 0; o < whole; o += WIDE)
        EACH(k, count) held[k] += *(const doubles *)(values + o) * vector_at(rows[k], o, narrow);
    EACH(k, count) sums[k] = whole ? ADD_LANES(held[k]) : 0;
    for (size_t o = whole; o < length; o++)
        EACH(k, count) sums[k] += entry_at(rows[k], o, narrow) * values[o];
}

static void dot_rows(size_t count, const float *const *rows, const double *values, size_t length,
                     double *restrict sums)
{
    const void *group[GROUP];
    size_t k = 0;
    for (; k + GROUP <= count; k += GROUP) {
        EACH(j, GROUP) group[j] = rows[k + j];
        dot_group(GROUP, group, true, values, length, sums + k);
    }
    for (; k < count; k++)
        dot_group(1, (const void *[]){rows[k]}, true, values, length, sums + k);
}

static void add_matrix(size_t count, const double *matrix, const double *values, size_t length, double *sums)
{
    const void *group[GROUP];
    size_t k = 0;
    for (; k + GROUP <= count; k += GROUP) {
        EACH(j, GROUP) group[j] = matrix + (k + j) * length;
        add_group(GROUP, group, false, values + k, length, sums);
    }
    for (; k < count; k++)
        add_group(1, (const void *[]){matrix + k * length}, false, values + k, length, sums);
}

static void dot_matrix(size_t count, const double *matrix, const double *values, size_t length,
                       double *restrict sums)
{
    const void *group[GROUP];
    size_t k = 0;
    for (; k + GROUP <= count; k += GROUP) {
        EACH(j, GROUP) group[j] = matrix + (k + j) * length;
        dot_group(GROUP, group, false, values, length, sums + k);
    }
    for (; k < count; k++)
        dot_group(1, (const void *[]){matrix + k * length}, false, values, length, sums + k);
}
