/* Dirichlet's kernel on one axis, with the Nyquist weights. Proved in proofs/dirichlet_axis.c. */
#ifndef PROOFS_DIRICHLET_AXIS_H
#define PROOFS_DIRICHLET_AXIS_H

#include "box_modes.h"

/*@ // Re sum_m w_m exp(2 pi i (start + m gap / extent)), over n frequencies from -K.
    logic real axis_dirichlet(integer extent, integer K, integer gap, real start, integer n) = n <= 0 ? 0.0 :
      axis_dirichlet(extent, K, gap, start, n - 1) +
      axis_weight(n - 1 - K, extent) * cos_turns(start + axis_lag(n - 1 - K, gap, extent));
*/

/*@ ghost
  /@ requires axis: 0 <= 2 * K <= n <= 2 * K + 1 == width && -n < gap < n;
     terminates \true;
     assigns \nothing;
     ensures same: gap == 0 ==> axis_dirichlet(n, K, gap, start, width) == n * cos_turns(start);
     ensures apart: gap != 0 ==> axis_dirichlet(n, K, gap, start, width) == 0; @/
  void lemma_axis_dirichlet(int n, int K, int width, int gap, double start);
*/

#endif
