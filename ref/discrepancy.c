#include "discrepancy.h"

#include "arithmetic.h"

double ref_discrepancy(double difference, double allowance, double beyond)
{
    if (difference == 0)
        return 0;
    if (!(allowance > 0))
        return beyond;
    double ratio = divide(difference < 0 ? -difference : difference, allowance);
    //@ assert ratio: ratio * allowance == \abs(difference);
    return ratio >= 0 ? ratio : beyond;
}
