/* Dirichlet's kernel on the full box tells each point of the grid from the others. Proved in proofs/dirichlet.c. */
#ifndef PROOFS_DIRICHLET_H
#define PROOFS_DIRICHLET_H

#include "box_modes.h"

/*@ // Re sum_m w_m exp(2 pi i (start + <m, x - y>)), over the first n modes of the box on d axes.
    logic real dirichlet(ref_grid g, ref_frequency K, integer x, integer y, integer d, real start, integer n) =
      n <= 0 ? 0.0 : dirichlet(g, K, x, y, d, start, n - 1) +
        box_weight(g, K, n - 1, d) * cos_turns(start + box_lag(g, K, n - 1, x, y, d));
*/

/*@ ghost
  /@ requires term: k >= 0 && at == start + box_lag(g, K, k, x, y, d);
     terminates \true;
     assigns \nothing;
     ensures next: dirichlet(g, K, x, y, d, start, k + 1) ==
       dirichlet(g, K, x, y, d, start, k) + box_weight(g, K, k, d) * cos_turns(at); @/
  void lemma_next_of_box(ref_grid g, ref_frequency K, int x, int y, int d, double start, int k, double at);

  /@ requires box: full_box(g, K) && 0 <= d <= g.axes;
     requires points: 0 <= x < points_of(g, d) && 0 <= y < points_of(g, d);
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures same: x == y ==> dirichlet(g, K, x, y, d, start, box_size(K, d)) == points_of(g, d) * cos_turns(start);
     ensures apart: x != y ==> dirichlet(g, K, x, y, d, start, box_size(K, d)) == 0; @/
  void lemma_dirichlet(ref_grid g, ref_frequency K, int x, int y, int d, double start);
*/

#endif
