/* Sums over a sliding window along one axis, weighted by powers of the offset. The loops are in simd/modes/. */
#pragma once

#include <stddef.h>

/* Columns go in groups. Windows of up to the narrow reach are summed one by one. */
enum { FAST_MOST_POWER = 4, FAST_COLUMN_GROUP = 4, FAST_NARROW_REACH = 8 };

typedef struct {
    const double *items; /* [length][width] */
    ptrdiff_t length, reach;
    size_t width;
} fast_line;

/* For i < count, e <= most_power and w < columns, sums[i * stride + e * width + w] is to become the sum, over the d from
 * -reach to reach that stay on the line, of (d / reach)^e items[first + i + d][w]. Unless the reach is narrow, the count
 * is at most the reach, and it takes O(reach) steps in all. */
typedef struct {
    ptrdiff_t first, count;
    size_t columns; /* whole groups */
    int most_power;
    double *sums;
    size_t stride;
} fast_window_run;
