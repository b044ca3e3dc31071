/* The one summation over points. It is pairwise, so its rounding error does not grow with their number.
 * Its contracts are proved twice: on the reals, and in IEEE doubles by proofs/ieee_sum.c. */
#ifndef REF_SUM_H
#define REF_SUM_H

#ifdef ROUNDED_ARITHMETIC
#include "rounded_arithmetic.h"
#else
#include "exact_arithmetic.h"
#endif

/*@ predicate summable{L}(ref_terms t, integer n) =
      readable_terms(t, n) && \forall integer i; 0 <= i < n ==> moderate(t, i);
*/

/*@ requires terms: n >= 0 && summable(terms, n);
    terminates \true;
    assigns \nothing;
    ensures sum: is_total(\result, terms, n); */
double ref_sum(ref_terms terms, int n);

#endif
