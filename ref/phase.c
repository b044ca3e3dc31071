#include "phase.h"
#include "division.h"

/* steps / n, less whole turns. For whole or half steps, only the last division rounds. */
/*@ requires size: n >= 1 && -0x1p33 <= steps <= 0x1p33;
    terminates \true;
    assigns \nothing;
    ensures direction: same_direction(\result, steps / n);
    ensures small: -0.5 <= \result <= 0.5; */
static double fraction_of_turn(double steps, double n)
{
    double turns = steps / n;
    //@ assert size: -0x1p33 <= turns <= 0x1p33;
    long long laps = (long long)(turns < 0 ? turns - 0.5 : turns + 0.5);
    //@ assert nearest: -0.5 <= turns - laps <= 0.5;
    double rest = (steps - (double)laps * n) / n;
    //@ assert rest: rest == turns - laps;
    //@ ghost lemma_whole_turns(rest, laps, turns);
    return rest;
}

/*@ requires point: 0 <= j < n && 0 <= offset < 1;
    terminates \true;
    assigns \nothing;
    ensures direction: same_direction(\result, axis_phase(m, j, offset, n));
    ensures small: -0.5 <= \result <= 0.5; */
static double phase_along(int m, int j, double offset, int n)
{
    long long product = (long long)m * j;
    //@ ghost lemma_divide(product, n);
    long long rest = product % n;
    double steps = (double)rest + m * offset;
    //@ assert shift: -0x1p31 <= m * offset <= 0x1p31;
    //@ assert rest: -0x1p31 <= (real)rest <= 0x1p31;
    //@ ghost long long laps = product / n;
    //@ assert in_reals: (real)product == (real)m * j;
    //@ ghost lemma_whole_turns(steps / n, laps, m * (j + offset) / n);
    return fraction_of_turn(steps, n);
}

double ref_reduced_phase(ref_grid grid, ref_frequency m, int x)
{
    double turns = 0;
    //@ ghost double exact = 0;
    /*@ loop invariant range: 0 <= d <= grid.axes && x >= 0;
        loop invariant rest: exact + phase_of(grid, m, x, d) == phase(grid, m, \at(x, Pre));
        loop invariant direction: same_direction(turns, exact);
        loop invariant small: -0.5 <= turns <= 0.5;
        loop assigns d, x, turns, exact;
        loop variant d; */
    for (int d = grid.axes; d > 0; d--) {
        int n = grid.extent[d - 1];
        double part = phase_along(m.along[d - 1], x % n, grid.offset[d - 1], n);
        /*@ ghost double exact_part = m.along[d - 1] * (x % n + grid.offset[d - 1]) / n;
            /@ assert part: exact_part == axis_phase(m.along[d - 1], x % n, grid.offset[d - 1], n); @/
            lemma_add_turns(turns, part, turns + part);
            lemma_add_turns(exact, exact_part, exact + exact_part);
            exact += exact_part; */
        turns = fraction_of_turn(turns + part, 1);
        x /= n;
    }
    //@ assert whole: exact == phase(grid, m, \at(x, Pre));
    return turns;
}
