/* Sums over the points of a field. */
#ifndef SPEC_SUMS_H
#define SPEC_SUMS_H

#include "../ref/terms.h"

/*@ logic real term{L}(ref_terms t, integer i) =
      t.b == \null ? t.a[i] - t.a_shift : (t.a[i] - t.a_shift) * (t.b[i] - t.b_shift);
    logic real sum_of{L}(ref_terms t, integer n) = n <= 0 ? 0.0 : sum_of(t, n - 1) + term(t, n - 1);

    predicate readable_terms{L}(ref_terms t, integer n) =
      \valid_read(t.a + (0 .. n - 1)) && (t.b == \null || \valid_read(t.b + (0 .. n - 1)));
*/

#endif
