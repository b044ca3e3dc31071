/* The weight and the phase of entry k of a box, from k alone. Proved in proofs/box_modes.c. */
#ifndef PROOFS_BOX_MODES_H
#define PROOFS_BOX_MODES_H

#include "inversion.h"

/*@ logic real box_weight(ref_grid g, ref_frequency K, integer k, integer d) = d <= 0 ? 1.0 :
      box_weight(g, K, k / box_width(K, d - 1), d - 1) *
      axis_weight(k % box_width(K, d - 1) - K.along[d - 1], g.extent[d - 1]);

    // <m, x - y>, in which the offsets cancel.
    logic real axis_lag(integer m, integer gap, integer n) = m * ((real)gap / n);
    logic real box_lag(ref_grid g, ref_frequency K, integer k, integer x, integer y, integer d) = d <= 0 ? 0.0 :
      box_lag(g, K, k / box_width(K, d - 1), x / g.extent[d - 1], y / g.extent[d - 1], d - 1) +
      axis_lag(k % box_width(K, d - 1) - K.along[d - 1], x % g.extent[d - 1] - y % g.extent[d - 1], g.extent[d - 1]);

    predicate is_box_mode(ref_frequency K, ref_frequency m, integer k, integer d) =
      \forall integer a; 0 <= a < d ==> m.along[a] == box_entry(K, k, a, d);
*/

/*@ ghost
  /@ requires box: full_box(g, K) && 1 <= d <= g.axes;
     terminates \true;
     assigns \nothing;
     ensures extent: g.extent[d - 1] >= 1 && 0 <= 2 * K.along[d - 1] <= g.extent[d - 1] <= 2 * K.along[d - 1] + 1;
     ensures width: \result == box_width(K, d - 1) == 2 * K.along[d - 1] + 1; @/
  int width_value(ref_grid g, ref_frequency K, int d);

  /@ requires box: valid_box(K, g.axes) && lists_box(g, K, modes, n) && 0 <= k < n;
     terminates \true;
     assigns \nothing;
     ensures mode: is_box_mode(K, modes[k], k, g.axes); @/
  void lemma_listed_mode(ref_grid g, ref_frequency K, const ref_frequency *modes, int n, int k);

  /@ requires mode: d >= 1 && is_box_mode(K, m, k, d) && width == box_width(K, d - 1);
     terminates \true;
     assigns \nothing;
     ensures last: m.along[d - 1] == k % width - K.along[d - 1];
     ensures others: is_box_mode(K, m, k / width, d - 1); @/
  void lemma_last_component(ref_frequency K, ref_frequency m, int k, int d, int width);

  /@ requires mode: full_box(g, K) && 0 <= d <= g.axes && k >= 0 && is_box_mode(K, m, k, d);
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures weight: weight_of(g, m, d) == box_weight(g, K, k, d);
     ensures positive: weight_of(g, m, d) > 0; @/
  void lemma_box_weight(ref_grid g, ref_frequency K, ref_frequency m, int k, int d);

  /@ requires mode: full_box(g, K) && 0 <= d <= g.axes && k >= 0 && is_box_mode(K, m, k, d);
     requires points: x >= 0 && y >= 0;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures lag: phase_of(g, m, x, d) == box_lag(g, K, k, x, y, d) + phase_of(g, m, y, d); @/
  void lemma_box_lag(ref_grid g, ref_frequency K, ref_frequency m, int k, int x, int y, int d);

  /@ requires entry: full_box(g, K) && 0 <= d <= g.axes && k >= 0 && x >= 0 && y >= 0;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures lag: \result == box_lag(g, K, k, x, y, d); @/
  double lag_value(ref_grid g, ref_frequency K, int k, int x, int y, int d);

  /@ requires box: valid_box(K, g.axes) && 0 <= d <= g.axes;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures count: \result == box_size(K, d) && \result >= 1; @/
  int box_size_value(ref_grid g, ref_frequency K, int d);
*/

#endif
