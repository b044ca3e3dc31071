#include "bases/functions.h"
#include <math.h>
#include <stddef.h>
#include <stdlib.h>

static double wave(fast_family family, int k, double x)
{
    if (k == 0)
        return 1;
    double angle = M_PI * remainder((family == FAST_FOURIER ? 2.0 : 1.0) * abs(k) * x, 2);
    return M_SQRT2 * (family == FAST_SINE || k < 0 ? sin(angle) : cos(angle));
}

/* The recurrence of the normalised polynomials: t p_k = b(k + 1) p_(k+1) + b(k) p_(k-1). */
static double coupling(int k)
{
    return k == 0 ? 0 : k / sqrt(4.0 * k * k - 1);
}

static void tabulate_legendre(int count, const fast_line *line, double *table)
{
    size_t points = (size_t)line->count;
    for (size_t j = 0; j < points; j++)
        table[j] = 1;
    for (int k = 1; k < count; k++) {
        double *row = table + k * points, ahead = coupling(k), behind = coupling(k - 1);
        const double *last = row - points, *before = k > 1 ? last - points : last;
        for (size_t j = 0; j < points; j++)
            row[j] = ((2 * line->positions[j] - 1) * last[j] - behind * before[j]) / ahead;
    }
}

void fast_tabulate(fast_functions functions, const fast_line *line, double *table)
{
    if (functions.family == FAST_LEGENDRE) {
        tabulate_legendre(functions.count, line, table);
        return;
    }
    for (int k = 0; k < functions.count; k++)
        for (int j = 0; j < line->count; j++)
            *table++ = wave(functions.family, functions.first + k, line->positions[j]);
}
