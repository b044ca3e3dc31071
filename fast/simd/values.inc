/* Checking and centring plain values. */

/* A vector's lanes add up at most this many reals before the total goes on in doubles, which limits rounding. */
#define LANE_SUM_LIMIT (32 * LANES)

INLINE void NAME(prefetch_reals)(const real *first, size_t count)
{
    for (size_t i = 0; i < count; i += LINE_REALS)
        PREFETCH(first + i);
}

INLINE double NAME(lane_sum)(vector v)
{
#pragma GCC unroll 4
    for (size_t width = LANES; width > 1; width /= 2)
        v = SHUFFLE(v, v, EVEN_LANES) + SHUFFLE(v, v, ODD_LANES);
    return v[0];
}

INLINE void NAME(add_lanes)(vector sum, vector squares, deviations *total)
{
    total->sum += NAME(lane_sum)(sum);
    total->squares += NAME(lane_sum)(squares);
}

INLINE real NAME(deviation)(real value, real pivot, deviations *total)
{
    real deviation = value - pivot;
    total->sum += deviation;
    total->squares += (double)deviation * deviation;
    return deviation;
}

static bool NAME(all_finite)(const real_rows *rows)
{
    /* Zero times a value is zero, unless the value is an infinity or a NaN. */
    vector even = {0}, odd = {0};
    real rest = 0;
    for (size_t j = 0; j < rows->count; j++) {
        const real *row = ROW(*rows, j);
        size_t i = 0;
        for (; i + 2 * LANES <= rows->length; i += 2 * LANES) {
            even += AT(row + i) * 0;
            odd += AT(row + i + LANES) * 0;
        }
        for (; i < rows->length; i++)
            rest += row[i] * 0;
    }
    return NAME(lane_sum)(even + odd) + rest == 0;
}

static deviations NAME(center)(const void *from, const void *ahead, size_t count, double pivot, void *to)
{
    const real *values = from;
    real *centered = to;
    deviations total = {0, 0};
    size_t whole = count - count % LANES;
    for (size_t start = 0; start < whole; start += LANE_SUM_LIMIT) {
        vector sum = {0}, squares = {0};
        for (size_t i = start; i < size_min(start + LANE_SUM_LIMIT, whole); i += LANES) {
            PREFETCH((const real *)ahead + i);
            vector deviation = AT(values + i) - (real)pivot;
            AT(centered + i) = deviation;
            sum += deviation;
            squares += deviation * deviation;
        }
        NAME(add_lanes)(sum, squares, &total);
    }
    for (size_t i = whole; i < count; i++)
        centered[i] = NAME(deviation)(values[i], (real)pivot, &total);
    return total;
}

static void NAME(uncenter)(const void *from, size_t count, double mean, void *to, const void *ahead)
{
    const real *centered = from;
    real *values = to;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        PREFETCH((const real *)ahead + i);
        AT(values + i) = AT(centered + i) + (real)mean;
    }
    for (; i < count; i++)
        values[i] = centered[i] + (real)mean;
}
