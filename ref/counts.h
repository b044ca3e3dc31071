/* Whole numbers in a sum or a quotient of doubles. */
#ifndef REF_COUNTS_H
#define REF_COUNTS_H

#include "arithmetic.h"

/*@ requires fits: -9007199254740992 <= k <= 9007199254740992;
    terminates \true;
    assigns \nothing;
    ensures exact: \is_finite(\result) && \result == k; */
static inline double as_double(long long k)
{
    return (double)k;
}

/*@ requires count: n >= 1;
    requires range: \is_finite(a) && in_range(a);
    terminates \true;
    assigns \nothing;
    ensures quotient: rounds_to(a / n, \result); */
static inline double over(double a, int n)
{
    return divide(a, as_double(n));
}

#endif
