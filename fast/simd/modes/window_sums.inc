/* fourier/window_sums.h, for a vector of columns at a time.
 *
 * A running sum that subtracts what leaves the window would lose the weak modes beside strong ones. So each side of
 * a wide window is summed in two growing parts, inside the run and beyond its edge, and their origins only move away
 * from what they hold. Nothing cancels. */

enum { COLUMNS = LANES < (int)FAST_COLUMN_GROUP ? LANES : (int)FAST_COLUMN_GROUP };
typedef double columns __attribute__((vector_size(COLUMNS * sizeof(double)), aligned(8), may_alias));
/* Of e. */
#define EACH_POWER(most) _Pragma("GCC unroll 5") for (int e = 0; e <= (most); e++)

typedef struct {
    columns of[FAST_MOST_POWER + 1];
} power_sums;

/* With every offset raised by `shift`, by the binomial theorem. */
INLINE power_sums shifted(power_sums s, double shift, int most)
{
    UNROLLED
    for (int row = 1; row <= most; row++) {
        UNROLLED
        for (int e = most; e >= row; e--)
            s.of[e] += shift * s.of[e - 1];
    }
    return s;
}

INLINE columns item_at(fast_line line, ptrdiff_t position)
{
    return *(const columns *)(line.items + (size_t)position * line.width);
}

INLINE columns *sum_at(fast_line line, fast_window_run run, ptrdiff_t i, int e)
{
    return (columns *)(run.sums + (size_t)i * run.stride + (size_t)e * line.width);
}

/* Goes through the run, up if `way` is 1 and down if it is -1. Each window gets what lies behind it inside the run, and
 * what lies ahead beyond the run. Going up comes first, and starts each sum with the window's own item. */
INLINE void sweep(fast_line line, fast_window_run run, ptrdiff_t way, int most)
{
    ptrdiff_t edge = run.first + (way > 0 ? run.count - 1 : 0),
              beyond = way > 0 ? line.length - 1 - edge : edge;
    double step = (double)way / (double)line.reach;
    power_sums inside = {0}, outside = {0};
    for (ptrdiff_t back = run.count - 1, next = 1; back >= 0; back--) {
        for (; next <= line.reach - back && next <= beyond; next++) {
            columns item = item_at(line, edge + way * next);
            EACH_POWER(most)
            {
                outside.of[e] += item;
                item *= (double)next * step;
            }
        }
        ptrdiff_t at = edge - way * back;
        power_sums ahead = shifted(outside, (double)back * step, most);
        columns own = item_at(line, at);
        EACH_POWER(most)
        {
            columns *sum = sum_at(line, run, at - run.first, e), both = inside.of[e] + ahead.of[e];
            if (way < 0)
                both += *sum;
            else if (e == 0)
                both += own;
            *sum = both;
        }
        inside.of[0] += own;
        inside = shifted(inside, -step, most);
    }
}

INLINE void sum_narrow(fast_line line, fast_window_run run, const double (*powers)[FAST_MOST_POWER + 1],
                       int most)
{
    for (ptrdiff_t at = run.first; at < run.first + run.count; at++) {
        power_sums s = {{item_at(line, at)}};
        for (ptrdiff_t d = 1; d <= line.reach; d++) {
            columns above = at + d < line.length ? item_at(line, at + d) : (columns){0};
            columns below = at >= d ? item_at(line, at - d) : (columns){0};
            s.of[0] += above + below;
            UNROLLED
            for (int e = 1; e <= most; e++)
                s.of[e] += powers[d][e] * (e % 2 ? above - below : above + below);
        }
        EACH_POWER(most)
        *sum_at(line, run, at - run.first, e) = s.of[e];
    }
}

INLINE void sum_columns(fast_line line, fast_window_run run, int most)
{
    double powers[FAST_NARROW_REACH + 1][FAST_MOST_POWER + 1];
    for (ptrdiff_t d = 1; line.reach <= FAST_NARROW_REACH && d <= line.reach; d++)
        EACH_POWER(most)
    powers[d][e] = e ? powers[d][e - 1] * ((double)d / (double)line.reach) : 1;
    for (size_t w = 0; w < run.columns; w += COLUMNS, line.items += COLUMNS, run.sums += COLUMNS) {
        if (line.reach <= FAST_NARROW_REACH) {
            sum_narrow(line, run, (const double(*)[FAST_MOST_POWER + 1]) powers, most);
            continue;
        }
        sweep(line, run, 1, most);
        sweep(line, run, -1, most);
    }
}

static void window_sums(const fast_line *line, const fast_window_run *run)
{
    switch (run->most_power) {
    case 0:
        sum_columns(*line, *run, 0);
        break;
    case 1:
        sum_columns(*line, *run, 1);
        break;
    case 2:
        sum_columns(*line, *run, 2);
        break;
    case 3:
        sum_columns(*line, *run, 3);
        break;
    default:
        sum_columns(*line, *run, FAST_MOST_POWER);
    }
}
