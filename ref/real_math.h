/* libm as the proofs see it: exact functions on the reals, and within an ulp in doubles. The contracts that have no
 * body here are trusted, not proved. */
#ifndef REF_REAL_MATH_H
#define REF_REAL_MATH_H

#define REF_PI 0x1.921fb54442d18p+1

#if defined __FRAMAC__ && defined ROUNDED_ARITHMETIC
/*@ requires small: \is_finite(x) && -4 <= x <= 4;
    terminates \true;
    assigns \nothing;
    ensures ulp: \is_finite(\result) && \abs(\result - \cos(x)) <= 0x1p-52; */
double cos(double x);

/*@ requires small: \is_finite(x) && -4 <= x <= 4;
    terminates \true;
    assigns \nothing;
    ensures ulp: \is_finite(\result) && \abs(\result - \sin(x)) <= 0x1p-52; */
double sin(double x);

/*@ terminates \true;
    assigns \nothing;
    ensures ulp: \is_finite(\result) && \abs(\result - \pi) <= 0x1p-51; */
static inline double ref_pi(void)
{
    return REF_PI;
}
#elif defined __FRAMAC__
/*@ terminates \true;
    assigns \nothing;
    ensures exact: \result == \cos(x); */
double cos(double x);

/*@ terminates \true;
    assigns \nothing;
    ensures exact: \result == \sin(x); */
double sin(double x);

/*@ requires domain: x >= 0;
    terminates \true;
    assigns \nothing;
    ensures exact: \result == \sqrt(x); */
double sqrt(double x);

/*@ terminates \true;
    assigns \nothing;
    ensures exact: \result == \exp(x); */
double exp(double x);

/*@ terminates \true;
    assigns \nothing;
    ensures exact: \result == \pi; */
double ref_pi(void);
#else
#include <math.h>

static inline double ref_pi(void)
{
    return REF_PI;
}
#endif

#endif
