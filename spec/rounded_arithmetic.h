/* What the contracts of ref/arithmetic.h and ref/sum.c mean in IEEE doubles. proofs/ieee_sum.c proves them. */
#ifndef SPEC_ROUNDED_ARITHMETIC_H
#define SPEC_ROUNDED_ARITHMETIC_H

#include "sums.h"

/*@ predicate within(real x, real limit) = -limit <= x <= limit;

    predicate in_range(real x) = within(x, 0x1p1000);
    predicate one_rounding(real result, real exact) = within(result - exact, 0x1p-53 * \abs(exact) + 0x1p-1000);
    predicate rounds_to(real exact, double result) = \is_finite(result) && one_rounding(result, exact);

    // Far from overflow.
    predicate moderate_factor(double value, double shift) =
      \is_finite(value) && \is_finite(shift) && within(value - shift, 0x1p300);
    predicate moderate{L}(ref_terms t, integer i) =
      moderate_factor(t.a[i], t.a_shift) && (t.b == \null || moderate_factor(t.b[i], t.b_shift));

    // The sum of magnitudes. The tiny constant covers underflow.
    logic real magnitude{L}(ref_terms t, integer i) = \abs(term(t, i)) + 0x1p-600;
    logic real magnitudes{L}(ref_terms t, integer n) = n <= 0 ? 0.0 : magnitudes(t, n - 1) + magnitude(t, n - 1);

    // The theorem: 64 unit roundoffs, for any number of terms.
    predicate is_total{L}(double result, ref_terms t, integer n) =
      \is_finite(result) && within(result - sum_of(t, n), 64 * 0x1p-53 * magnitudes(t, n));

    // On the way there. A rounding is charged 33/32 unit roundoffs, which pays for the errors of errors.
    predicate approximates(real result, real exact, real size, real count, real roundings) =
      within(exact, size) && count * 0x1p-600 <= size <= count * 0x1p601 &&
      within(result - exact, roundings * 0x1.08p-53 * size);
    predicate is_term{L}(double result, ref_terms t, integer i) =
      \is_finite(result) && approximates(result, term(t, i), magnitude(t, i), 1, 3);
    predicate starts_at_zero{L}(ref_terms t) = sum_of(t, 0) == 0 && magnitudes(t, 0) == 0;
    predicate unfolds{L}(ref_terms t, integer i) =
      sum_of(t, i + 1) == sum_of(t, i) + term(t, i) && magnitudes(t, i + 1) == magnitudes(t, i) + magnitude(t, i);
    predicate is_sum{L}(double result, ref_terms t, integer from, integer to, integer roundings) =
      \is_finite(result) && approximates(result, sum_of(t, to) - sum_of(t, from),
                                         magnitudes(t, to) - magnitudes(t, from), to - from, roundings);
*/

#endif
