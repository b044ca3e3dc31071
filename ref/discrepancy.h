/* A difference from the reference, in units of what rounding allows. */
#ifndef REF_DISCREPANCY_H
#define REF_DISCREPANCY_H

#include "discrepancies.h"

/* In doubles, a ratio that is NaN gives `beyond` too. */
/*@ requires fails: beyond > 1;
    terminates \true;
    assigns \nothing;
    ensures value: \result == discrepancy(difference, allowance, beyond);
    ensures sign: \result >= 0;
    ensures verdict: allowance >= 0 ==> (\result <= 1 <==> \abs(difference) <= allowance); */
double ref_discrepancy(double difference, double allowance, double beyond);

#endif
