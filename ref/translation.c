#include "translation.h"
#include "arithmetic.h"
#include "complex_number.h"
#include "division.h"
#include "real_math.h"
#include "translation_lemmas.h"
#include "turn_lemmas.h"

/*@ predicate turned_modes{L}(double *moved, ref_series_shape s, ref_values u, real d, integer low, integer high) =
      \forall integer j; 0 <= j < series_size(s) && low <= mode_of(s, j) <= high ==>
        moved[j] == translated(s, u, d, j);
*/

/* Whole turns come off first, so the angle's rounding does not grow with k. */
/*@ requires shift: k <= INT_MAX && step < steps <= INT_MAX && d == (real)step / steps;
    terminates \true;
    assigns \nothing;
    ensures direction: \result.re == cos_turns(k * d) && \result.im == sin_turns(k * d); */
static ref_complex turn_of(size_t k, size_t step, size_t steps) /*@ ghost (double d) */
{
    //@ assert product: 0 <= k * step <= INT_MAX * INT_MAX;
    size_t product = k * step;
    double angle = divide(2 * ref_pi() * (double)(product % steps), (double)steps);
    //@ ghost lemma_divide((long long)product, (int)steps);
    //@ ghost double rest = (double)(product % steps) / (double)steps;
    //@ assert in_reals: (real)product == (real)k * step;
    //@ ghost lemma_whole_turns(rest, (long long)(product / steps), (double)k * d);
    //@ assert angle: angle == 2 * \pi * rest;
    return (ref_complex){cos(angle), sin(angle)};
}

/*@ requires turn: c == cos_turns(m * d) && s == sin_turns(m * d);
    requires entry: mode_of(shape, j) == m && own == u.at[j] && opposite == u.at[j - 2 * m * shape.inner];
    terminates \true;
    assigns \nothing;
    ensures value: \result == translated(shape, u, d, j); */
static double turn_entry(double c, double s, double own, double opposite)
/*@ ghost (ref_series_shape shape, ref_values u, double d, int m, size_t j) */
{
    return c * own - s * opposite;
}

/* The entries of mode m from `first` on, with those of mode -m from `mirror` on. */
/*@ requires turn: c == cos_turns(m * d) && s == sin_turns(m * d);
    requires rows: first + shape.inner <= series_size(shape) <= INT_MAX && mirror + shape.inner <= series_size(shape);
    requires opposite: mirror == first - 2 * m * shape.inner;
    requires mode: \forall integer j; first <= j < first + shape.inner ==> mode_of(shape, j) == m;
    requires series: \valid_read(series + (0 .. series_size(shape) - 1)) && holds(series, u, series_size(shape));
    requires room: \valid(moved + (0 .. series_size(shape) - 1));
    requires apart: \separated(series + (0 .. series_size(shape) - 1), moved + (0 .. series_size(shape) - 1));
    terminates \true;
    assigns moved[first .. first + shape.inner - 1];
    ensures row: \forall integer j; first <= j < first + shape.inner ==> moved[j] == translated(shape, u, d, j); */
static void turn_row(ref_series_shape shape, size_t first, size_t mirror, double c, double s,
                     const double *series, double *moved) /*@ ghost (ref_values u, double d, int m) */
{
    /*@ loop invariant range: 0 <= i <= shape.inner;
        loop invariant series: holds(series, u, series_size(shape));
        loop invariant row: \forall integer j; first <= j < first + i ==> moved[j] == translated(shape, u, d, j);
        loop assigns i, moved[first .. first + shape.inner - 1];
        loop variant shape.inner - i; */
    for (size_t i = 0; i < shape.inner; i++)
        moved[first + i] =
            turn_entry(c, s, series[first + i], series[mirror + i]) /*@ ghost (shape, u, d, m, first + i) */;
}

/*@ requires row: valid_series(shape) && o < shape.outer && row <= 2 * shape.modes;
    terminates \true;
    assigns \nothing;
    ensures place: \result == o * block_size(shape) + row * shape.inner;
    ensures inside: \result + shape.inner <= series_size(shape); */
static size_t row_start(ref_series_shape shape, size_t o, size_t row)
{
    //@ ghost lemma_series_sizes(shape);
    //@ ghost lemma_row_in_block(shape, o, row);
    size_t width = 2 * shape.modes + 1;
    //@ assert width: width == 2 * shape.modes + 1;
    size_t block = width * shape.inner;
    //@ assert block: block == block_size(shape);
    return o * block + row * shape.inner;
}

/* Every entry whose middle index is `row`. */
/*@ requires mode: valid_series(shape) && row <= 2 * shape.modes && m == row - shape.modes;
    requires turn: c == cos_turns(m * d) && s == sin_turns(m * d);
    requires series: \valid_read(series + (0 .. series_size(shape) - 1)) && holds(series, u, series_size(shape));
    requires room: \valid(moved + (0 .. series_size(shape) - 1));
    requires apart: \separated(series + (0 .. series_size(shape) - 1), moved + (0 .. series_size(shape) - 1));
    terminates \true;
    assigns moved[0 .. series_size(shape) - 1];
    ensures mode: \forall integer j; 0 <= j < series_size(shape) ==>
      moved[j] == (mode_of(shape, j) == m ? translated(shape, u, d, j) : \old(moved[j])); */
static void turn_mode(ref_series_shape shape, size_t row, double c, double s, const double *series,
                      double *moved) /*@ ghost (ref_values u, double d, int m) */
{
    //@ ghost size_t block = lemma_series_sizes(shape), done = 0;
    /*@ loop invariant range: 0 <= o <= shape.outer;
        loop invariant done: done == o * block_size(shape);
        loop invariant series: holds(series, u, series_size(shape));
        loop invariant mode: \forall integer j; 0 <= j < series_size(shape) ==> moved[j] ==
          (j < done && mode_of(shape, j) == m ? translated(shape, u, d, j) : \at(moved[j], Pre));
        loop assigns o, done, moved[0 .. series_size(shape) - 1];
        loop variant shape.outer - o; */
    for (size_t o = 0; o < shape.outer; o++) {
        size_t first = row_start(shape, o, row), mirror = row_start(shape, o, 2 * shape.modes - row);
        //@ ghost lemma_row_in_block(shape, o, row);
        //@ ghost lemma_entries_of_mode(shape, o, row, done, first);
        turn_row(shape, first, mirror, c, s, series, moved) /*@ ghost (u, d, m) */;
        //@ ghost done += block;
    }
    //@ assert all: done == series_size(shape);
}

void ref_translate(ref_series_shape shape, size_t step, size_t steps, const double *series, double *moved)
/*@ ghost (ref_values u) */
{
    //@ ghost lemma_series_sizes(shape);
    //@ ghost double d = (double)step / (double)steps;
    /*@ loop invariant range: 0 <= k <= shape.modes + 1;
        loop invariant series: holds(series, u, series_size(shape));
        loop invariant moved: turned_modes(moved, shape, u, d, 1 - k, k - 1);
        loop assigns k, moved[0 .. series_size(shape) - 1];
        loop variant shape.modes + 1 - k; */
    for (size_t k = 0; k <= shape.modes; k++) {
        //@ ghost int m = (int)k;
        ref_complex turn = turn_of(k, step, steps) /*@ ghost (d) */;
        //@ ghost lemma_opposite_turn(m * d, -m * d);
        if (k > 0)
            turn_mode(shape, shape.modes - k, turn.re, -turn.im, series, moved) /*@ ghost (u, d, -m) */;
        //@ assert sines: turned_modes(moved, shape, u, d, -k, k - 1);
        turn_mode(shape, shape.modes + k, turn.re, turn.im, series, moved) /*@ ghost (u, d, m) */;
    }
    //@ ghost lemma_modes_inside(shape);
}
