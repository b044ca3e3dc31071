/* What depends on a grid alone. */
#ifndef REF_GRID_H
#define REF_GRID_H

#include "coefficients.h"

/*@ requires grid: valid_grid(grid);
    terminates \true;
    assigns \nothing;
    ensures count: \result == points(grid);
    ensures positive: \result >= 1; */
int ref_grid_points(ref_grid grid);

/*@ requires grid: valid_grid(grid);
    terminates \true;
    assigns \nothing;
    ensures weight: \result == weight(grid, m); */
double ref_nyquist_weight(ref_grid grid, ref_frequency m);

#endif
