#include "grid.h"

int ref_grid_points(ref_grid grid)
{
    int count = 1;
    /*@ loop invariant range: 0 <= a <= grid.axes;
        loop invariant count: count == points_of(grid, a);
        loop assigns a, count;
        loop variant grid.axes - a; */
    for (int a = 0; a < grid.axes; a++) {
        //@ assert next: points_of(grid, a + 1) == count * grid.extent[a];
        count *= grid.extent[a];
    }
    return count;
}

/*@ terminates \true;
    assigns \nothing;
    ensures weight: \result == axis_weight(m, n); */
static double weight_along(int m, int n)
{
    long long twice = m < 0 ? -2LL * m : 2LL * m;
    if (twice == n)
        return 0.5;
    return twice < n ? 1.0 : 0.0;
}

double ref_nyquist_weight(ref_grid grid, ref_frequency m)
{
    double product = 1;
    /*@ loop invariant range: 0 <= a <= grid.axes;
        loop invariant product: product == weight_of(grid, m, a);
        loop assigns a, product;
        loop variant grid.axes - a; */
    for (int a = 0; a < grid.axes; a++)
        product *= weight_along(m.along[a], grid.extent[a]);
    return product;
}
