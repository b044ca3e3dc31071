/* The phase <m,x>, less whole turns. A small angle has a small rounding error. */
#ifndef REF_PHASE_H
#define REF_PHASE_H

#include "points.h"

/*@ requires grid: valid_grid(grid) && x >= 0;
    terminates \true;
    assigns \nothing;
    ensures direction: same_direction(\result, phase(grid, m, x));
    ensures small: -0.5 <= \result <= 0.5; */
double ref_reduced_phase(ref_grid grid, ref_frequency m, int x);

#endif
