#include "grid.h"
#include "counts.h"
#include "fourier_steps.h"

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

/* How many modes share what the grid sees of m: two at Nyquist, and none beyond it. */
/*@ terminates \true;
    assigns \nothing;
    ensures weight: \result == shares_of(m, n); */
static int shares_along(int m, int n)
{
    long long twice = m < 0 ? -2LL * m : 2LL * m;
    if (twice == n)
        return 2;
    return twice < n ? 1 : 0;
}

double ref_nyquist_weight(ref_grid grid, ref_frequency m)
{
    int shares = 1;
    /*@ loop invariant range: 0 <= a <= grid.axes && 0 <= shares <= most_shares(a);
        loop invariant weight: is_one_share(weight_of(grid, m, a), shares);
        loop assigns a, shares;
        loop variant grid.axes - a; */
    for (int a = 0; a < grid.axes; a++) {
        int along = shares_along(m.along[a], grid.extent[a]);
        //@ ghost lemma_next_share(grid, m, a, shares, along);
        shares *= along;
    }
    return shares == 0 ? 0 : over(1, shares);
}
