/* The kept frequencies -K..K, as a row-major box on d axes that starts at -K. */
#ifndef SPEC_KEPT_MODES_H
#define SPEC_KEPT_MODES_H

#include "../ref/fourier_types.h"

/*@ logic integer box_width(ref_frequency K, integer a) = 2 * K.along[a] + 1;
    logic integer box_size(ref_frequency K, integer d) = d <= 0 ? 1 : box_size(K, d - 1) * box_width(K, d - 1);

    predicate valid_box(ref_frequency K, integer axes) =
      1 <= axes <= REF_MAX_AXES &&
      (\forall integer a; 0 <= a < axes ==> 0 <= K.along[a] <= INT_MAX / 2) &&
      (\forall integer d; 0 <= d <= axes ==> 1 <= box_size(K, d) <= INT_MAX);

    // Component a of entry k. It is 0 past the last axis.
    logic integer box_entry(ref_frequency K, integer k, integer a, integer d) = d <= 0 ? 0 :
      a == d - 1 ? k % box_width(K, a) - K.along[a] : box_entry(K, k / box_width(K, d - 1), a, d - 1);

    // The n modes are what ref_list_box lists.
    predicate lists_box{L}(ref_grid g, ref_frequency K, ref_frequency *modes, integer n) =
      n == box_size(K, g.axes) && \valid_read(modes + (0 .. n - 1)) &&
      \forall integer k, a; 0 <= k < n && 0 <= a < REF_MAX_AXES ==> modes[k].along[a] == box_entry(K, k, a, g.axes);
*/

#endif
