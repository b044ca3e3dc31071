#include "phase.h"
#include "counts.h"
#include "fourier_steps.h"
#include "turn_lemmas.h"

/* A number of turns: laps + rest. */
typedef struct {
    long long laps;
    double rest;
} turn_count;

/*@ requires size: \is_finite(x) && -0x1p35 <= x <= 0x1p35;
    terminates \true;
    assigns \nothing;
    ensures up: x >= 0 ==> \result <= x < \result + 1.0;
    ensures down: x <= 0 ==> \result - 1.0 < x <= \result; */
static long long whole_part(double x)
{
    return (long long)x;
}

/*@ requires size: \is_finite(x) && -0x1p34 <= x <= 0x1p34;
    terminates \true;
    assigns \nothing;
    ensures nearest: at_most_half(x - \result, 0x1p-18); */
static long long nearest_whole(double x)
{
    return whole_part(x < 0 ? subtract(x, 0.5) : add(x, 0.5));
}

/* steps / n. For whole or half steps, only the last division rounds. */
/*@ requires size: n >= 1 && \is_finite(steps) && -0x1p33 <= steps <= 0x1p33;
    terminates \true;
    assigns \nothing;
    ensures sum: matches(\result.laps + \result.rest, steps / n, 1.1);
    ensures small: \is_finite(\result.rest) && at_most_half(\result.rest, 0x1p-10);
    ensures few: -(1 << 34) <= \result.laps <= 1 << 34; */
static turn_count turns_of(double steps, int n)
{
    //@ ghost lemma_fewer_turns(steps, n);
    long long laps = nearest_whole(over(steps, n));
    //@ ghost lemma_laps_off(steps, n, laps);
    double left = subtract(steps, as_double(laps * n));
    //@ ghost IF_ROUNDED(lemma_quotient_error(steps, n, laps, left));
    return (turn_count){laps, over(left, n)};
}

/*@ requires point: 0 <= j < n && \is_finite(offset) && 0 <= offset < 1;
    terminates \true;
    assigns \nothing;
    ensures sum: covered_along(m, n) ==> matches(\result.laps + \result.rest, axis_phase(m, j, offset, n), 3.25);
    ensures small: \is_finite(\result.rest) && at_most_half(\result.rest, 0x1p-10);
    ensures few: -(1 << 35) <= \result.laps <= 1 << 35; */
static turn_count phase_along(int m, int j, double offset, int n)
{
    //@ ghost lemma_axis_phase(m, j, offset, n);
    long long product = (long long)m * j;
    double shift = multiply(as_double(m), offset), steps = add(as_double(product % n), shift);
    //@ ghost IF_ROUNDED(lemma_steps_error(m, offset, n, product % n, shift, steps));
    turn_count turns = turns_of(steps, n);
    return (turn_count){product / n + turns.laps, turns.rest};
}

double ref_reduced_phase(ref_grid grid, ref_frequency m, int x)
{
    double turns = 0;
    /*@ ghost long long laps = 0;
        int point = x; */
    /*@ loop invariant range: 0 <= d <= grid.axes && x >= 0;
        loop invariant sum: covered(grid, m) ==>
          matches(laps + turns + phase_of(grid, m, x, d), phase(grid, m, point), 5.5 * (grid.axes - d));
        loop invariant small: \is_finite(turns) && at_most_half(turns, 0x1p-10);
        loop invariant few: (d - grid.axes) * (1 << 36) <= laps <= (grid.axes - d) * (1 << 36);
        loop assigns d, x, turns, laps;
        loop variant d; */
    for (int d = grid.axes; d > 0; d--) {
        //@ ghost lemma_last_axis(grid, m, x, d);
        int n = grid.extent[d - 1];
        turn_count part = phase_along(m.along[d - 1], x % n, grid.offset[d - 1], n);
        turn_count sum = turns_of(add(turns, part.rest), 1);
        //@ ghost laps += part.laps + sum.laps;
        turns = sum.rest;
        x /= n;
    }
    //@ ghost IF_EXACT(lemma_whole_turns(turns, laps, turns + laps));
    //@ ghost IF_ROUNDED(lemma_direction_error(grid, m, point, laps, turns));
    return turns;
}
