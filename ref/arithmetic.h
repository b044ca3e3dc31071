/* One operation to a function. The proofs in IEEE doubles need that, and every proof needs it of a division: WP
 * raises no alarm for a real divisor of zero. */
#ifndef REF_ARITHMETIC_H
#define REF_ARITHMETIC_H

#ifdef ROUNDED_ARITHMETIC
#include "rounded_arithmetic.h"
#else
#include "exact_arithmetic.h"
#endif

/*@ requires range: \is_finite(a) && \is_finite(b) && in_range(a + b);
    terminates \true;
    assigns \nothing;
    ensures sum: rounds_to(a + b, \result); */
static inline double add(double a, double b)
{
    return a + b;
}

/*@ requires range: \is_finite(a) && \is_finite(b) && in_range(a - b);
    terminates \true;
    assigns \nothing;
    ensures difference: rounds_to(a - b, \result); */
static inline double subtract(double a, double b)
{
    return a - b;
}

/*@ requires range: \is_finite(a) && \is_finite(b) && in_range(a * b);
    terminates \true;
    assigns \nothing;
    ensures product: rounds_to(a * b, \result); */
static inline double multiply(double a, double b)
{
    return a * b;
}

/*@ requires divisor: b != 0;
    requires range: \is_finite(a) && \is_finite(b) && in_range(a / b);
    terminates \true;
    assigns \nothing;
    ensures quotient: rounds_to(a / b, \result); */
static inline double divide(double a, double b)
{
    return a / b;
}

#endif
