/* Ghost code cannot name a logic term, so these compute the two that lemmas need as arguments. */
#ifndef PROOFS_GRID_VALUES_H
#define PROOFS_GRID_VALUES_H

#include "points.h"

/*@ ghost
  /@ requires grid: valid_grid(g) && 0 <= d <= g.axes;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures count: \result == points_of(g, d) && \result >= 1; @/
  int points_value(ref_grid g, int d);

  /@ requires grid: valid_grid(g) && 0 <= d <= g.axes && x >= 0;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures phase: \result == phase_of(g, m, x, d); @/
  double phase_value(ref_grid g, ref_frequency m, int x, int d);
*/

#endif
