/* The modes that a fit lists: one of each opposite pair, which a grid can tell apart. */
#ifndef SPEC_HALF_BOX_H
#define SPEC_HALF_BOX_H

#include "coefficients.h"
#include "kept_modes.h"

/*@ predicate below_nyquist(ref_grid g, ref_frequency m) =
      \forall integer a; 0 <= a < g.axes ==> -g.extent[a] < 2 * m.along[a] < g.extent[a];
    predicate same_mode(ref_grid g, ref_frequency l, ref_frequency m) =
      \forall integer a; 0 <= a < g.axes ==> l.along[a] == m.along[a];
    predicate opposite_modes(ref_grid g, ref_frequency l, ref_frequency m) =
      \forall integer a; 0 <= a < g.axes ==> l.along[a] == -m.along[a];
    predicate unrelated(ref_grid g, ref_frequency l, ref_frequency m) = !same_mode(g, l, m) && !opposite_modes(g, l, m);

    predicate resolves{L}(ref_grid g, ref_frequency *modes, integer n) =
      mean_mode(g, modes[0]) && (\forall integer k; 0 <= k < n ==> below_nyquist(g, modes[k])) &&
      (\forall integer k, j; 0 <= k < j < n ==> unrelated(g, modes[k], modes[j]));
*/

/*@ ghost
  // The second half of ref_list_box's list is such a list, if 2 K is less than the extent on every axis.
  /@ requires box: valid_box(highest, g.axes) && below_nyquist(g, highest) && lists_box(g, highest, box, size);
     terminates \true;
     assigns \nothing;
     ensures half: resolves(g, box + size / 2, size / 2 + 1); @/
  void theorem_half_box(ref_grid g, ref_frequency highest, const ref_frequency *box, int size);
*/

#endif
