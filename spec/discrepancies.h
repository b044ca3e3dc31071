/* How `check` weighs a difference from the reference. A model passes if no discrepancy is above 1. */
#ifndef SPEC_DISCREPANCIES_H
#define SPEC_DISCREPANCIES_H

/*@ // The reals have no infinity, so `beyond` stands for it.
    logic real discrepancy(real difference, real allowance, real beyond) =
      difference == 0 ? 0.0 : allowance > 0 ? \abs(difference) / allowance : beyond;
*/

#endif
