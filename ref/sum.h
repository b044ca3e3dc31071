/* The one summation over points. It is pairwise, so its rounding error does not grow with their number. */
#ifndef REF_SUM_H
#define REF_SUM_H

#include "sums.h"

/*@ requires terms: n >= 0 && readable_terms(terms, n);
    terminates \true;
    assigns \nothing;
    ensures sum: \result == sum_of(terms, n); */
double ref_sum(ref_terms terms, int n);

#endif
