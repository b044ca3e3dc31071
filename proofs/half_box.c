/* A mode's place after the middle of the box is linear in the mode. So equal modes have equal places, and opposite
 * modes have opposite ones. */
#include "half_box.h"
#include "box_modes.h"
#include "division.h"

/*@ logic integer place_in_box(ref_frequency K, ref_frequency m, integer d) = d <= 0 ? 0 :
      place_in_box(K, m, d - 1) * box_width(K, d - 1) + m.along[d - 1];
*/

/*@ ghost
  /@ requires digit: K >= 0 && width == 2 * K + 1 && -K <= m <= K;
     terminates \true;
     assigns \nothing;
     ensures zero: \forall integer place; place * width + m == 0 ==> place == 0 && m == 0; @/
  static void lemma_only_zero(int K, int width, int m) {}

  /@ requires box: valid_box(K, g.axes) && 0 <= d <= g.axes && 0 <= k < box_size(K, d) && is_box_mode(K, m, k, d);
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures place: 2 * place_in_box(K, m, d) == 2 * k + 1 - box_size(K, d);
     ensures inside: \forall integer a; 0 <= a < d ==> -K.along[a] <= m.along[a] <= K.along[a];
     ensures middle: place_in_box(K, m, d) == 0 ==> \forall integer a; 0 <= a < d ==> m.along[a] == 0; @/
  static void lemma_place_of_mode(ref_grid g, ref_frequency K, ref_frequency m, int k, int d)
  {
      if (d == 0)
          return;
      int width = 2 * K.along[d - 1] + 1, rows = box_size_value(g, K, d - 1);
      /@ assert size: box_size(K, d) == rows * width; @/
      lemma_last_component(K, m, k, d, width);
      /@ assert place: place_in_box(K, m, d) == place_in_box(K, m, d - 1) * width + m.along[d - 1]; @/
      lemma_entry_inside(k, rows, width);
      lemma_divide(k, width);
      lemma_place_of_mode(g, K, m, k / width, d - 1);
      lemma_only_zero(K.along[d - 1], width, m.along[d - 1]);
  }

  /@ requires axes: 0 <= g.axes <= REF_MAX_AXES;
     terminates \true;
     assigns \nothing;
     ensures same: same_mode(g, l, m) ==> place_in_box(K, l, g.axes) == place_in_box(K, m, g.axes);
     ensures opposite: opposite_modes(g, l, m) ==> place_in_box(K, l, g.axes) == -place_in_box(K, m, g.axes); @/
  static void lemma_related_places(ref_grid g, ref_frequency K, ref_frequency l, ref_frequency m)
  {
      /@ loop invariant range: 0 <= d <= g.axes;
         loop invariant same: same_mode(g, l, m) ==> place_in_box(K, l, d) == place_in_box(K, m, d);
         loop invariant opposite: opposite_modes(g, l, m) ==> place_in_box(K, l, d) == -place_in_box(K, m, d);
         loop assigns d;
         loop variant g.axes - d; @/
      for (int d = 0; d < g.axes; d++) {
          /@ assert l: place_in_box(K, l, d + 1) == place_in_box(K, l, d) * box_width(K, d) + l.along[d]; @/
          /@ assert m: place_in_box(K, m, d + 1) == place_in_box(K, m, d) * box_width(K, d) + m.along[d]; @/
          /@ assert same: same_mode(g, l, m) ==> l.along[d] == m.along[d]; @/
          /@ assert opposite: opposite_modes(g, l, m) ==> l.along[d] == -m.along[d]; @/
      }
  }

  /@ requires box: valid_box(K, g.axes) && below_nyquist(g, K) && lists_box(g, K, box, size);
     requires half: 0 <= k <= size / 2 && half == box + size / 2;
     terminates \true;
     assigns \nothing;
     ensures place: \valid_read(half + k) && place_in_box(K, half[k], g.axes) == k && below_nyquist(g, half[k]);
     ensures middle: k == 0 ==> mean_mode(g, half[k]); @/
  static void lemma_in_half(ref_grid g, ref_frequency K, const ref_frequency *box, int size,
                            const ref_frequency *half, int k)
  {
      /@ assert size: 1 <= size; @/
      lemma_listed_mode(g, K, box, size, 0);
      lemma_place_of_mode(g, K, box[0], 0, g.axes);
      lemma_divide(size, 2);
      /@ assert odd: size == 2 * (size / 2) + 1; @/
      lemma_listed_mode(g, K, box, size, size / 2 + k);
      lemma_place_of_mode(g, K, box[size / 2 + k], size / 2 + k, g.axes);
  }

  /@ requires box: valid_box(highest, g.axes) && below_nyquist(g, highest) && lists_box(g, highest, box, size);
     requires half: half == box + size / 2 && 1 <= count == size / 2 + 1;
     terminates \true;
     assigns \nothing;
     ensures below: \forall integer k; 0 <= k < count ==> below_nyquist(g, half[k]);
     ensures apart: \forall integer k, j; 0 <= k < j < count ==> unrelated(g, half[k], half[j]); @/
  static void lemma_all_unrelated(ref_grid g, ref_frequency highest, const ref_frequency *box, int size,
                                  const ref_frequency *half, int count)
  {
      /@ loop invariant range: 0 <= j <= count;
         loop invariant below: \forall integer k; 0 <= k < j ==> below_nyquist(g, half[k]);
         loop invariant all_apart: \forall integer k, i; 0 <= k < i < j ==> unrelated(g, half[k], half[i]);
         loop assigns j;
         loop variant count - j; @/
      for (int j = 0; j < count; j++) {
          lemma_in_half(g, highest, box, size, half, j);
          /@ loop invariant range: 0 <= k <= j;
             loop invariant apart: \forall integer i; 0 <= i < k ==> unrelated(g, half[i], half[j]);
             loop assigns k;
             loop variant j - k; @/
          for (int k = 0; k < j; k++) {
              lemma_in_half(g, highest, box, size, half, k);
              lemma_related_places(g, highest, half[k], half[j]);
              /@ assert unrelated: unrelated(g, half[k], half[j]); @/
          }
      }
  }

  /@ requires mean: mean_mode(g, modes[0]);
     requires below: \forall integer k; 0 <= k < n ==> below_nyquist(g, modes[k]);
     requires apart: \forall integer k, j; 0 <= k < j < n ==> unrelated(g, modes[k], modes[j]);
     terminates \true;
     assigns \nothing;
     ensures all: resolves(g, modes, n); @/
  static void lemma_resolves(ref_grid g, const ref_frequency *modes, int n) {}

  void theorem_half_box(ref_grid g, ref_frequency highest, const ref_frequency *box, int size)
  {
      /@ assert size: 1 <= size && 0 <= size / 2 < INT_MAX; @/
      lemma_in_half(g, highest, box, size, box + size / 2, 0);
      lemma_all_unrelated(g, highest, box, size, box + size / 2, size / 2 + 1);
      lemma_resolves(g, box + size / 2, size / 2 + 1);
  }
*/
