/* What ref/sum.c's contracts mean on the reals. rounded_arithmetic.h defines the same names for IEEE doubles. */
#ifndef SPEC_EXACT_ARITHMETIC_H
#define SPEC_EXACT_ARITHMETIC_H

#include "sums.h"

/*@ predicate in_range(real x) = \true;
    predicate rounds_to(real exact, double result) = result == exact;
    predicate moderate{L}(ref_terms t, integer i) = \true;
    predicate is_term{L}(double result, ref_terms t, integer i) = result == term(t, i);
    predicate starts_at_zero{L}(ref_terms t) = sum_of(t, 0) == 0;
    predicate unfolds{L}(ref_terms t, integer i) = sum_of(t, i + 1) == sum_of(t, i) + term(t, i);
    predicate is_sum{L}(double result, ref_terms t, integer from, integer to, integer roundings) =
      result == sum_of(t, to) - sum_of(t, from);
    predicate is_total{L}(double result, ref_terms t, integer n) = result == sum_of(t, n);
*/

#endif
