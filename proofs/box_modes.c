/* By induction on the axes: entry k has the last component k % width - K, and the others of entry k / width. */
#include "box_modes.h"

/*@ ghost
  int width_value(ref_grid g, ref_frequency K, int d)
  {
      /@ assert half: g.extent[d - 1] >= 1 && K.along[d - 1] == g.extent[d - 1] / 2; @/
      return 2 * K.along[d - 1] + 1;
  }

  void lemma_listed_mode(ref_grid g, ref_frequency K, const ref_frequency *modes, int n, int k) {}

  /@ requires entry: k >= 0 && width >= 1;
     terminates \true;
     assigns \nothing;
     ensures place: 0 <= k / width <= k && 0 <= k % width < width; @/
  static void lemma_row_and_column(int k, int width) {}

  void lemma_last_component(ref_frequency K, ref_frequency m, int k, int d, int width)
  {
      /@ assert last: box_entry(K, k, d - 1, d) == k % width - K.along[d - 1]; @/
      /@ loop invariant range: 0 <= a <= d - 1;
         loop invariant others: \forall integer b; 0 <= b < a ==> m.along[b] == box_entry(K, k / width, b, d - 1);
         loop assigns a;
         loop variant d - a; @/
      for (int a = 0; a < d - 1; a++) {
          /@ assert other: box_entry(K, k, a, d) == box_entry(K, k / width, a, d - 1); @/
      }
  }

  void lemma_box_weight(ref_grid g, ref_frequency K, ref_frequency m, int k, int d)
  {
      if (d == 0)
          return;
      int width = width_value(g, K, d);
      lemma_row_and_column(k, width);
      lemma_last_component(K, m, k, d, width);
      lemma_box_weight(g, K, m, k / width, d - 1);
      /@ assert last: axis_weight(m.along[d - 1], g.extent[d - 1]) > 0; @/
      /@ assert mode: weight_of(g, m, d) == weight_of(g, m, d - 1) * axis_weight(m.along[d - 1], g.extent[d - 1]); @/
      /@ assert entry: box_weight(g, K, k, d) ==
           box_weight(g, K, k / width, d - 1) * axis_weight(m.along[d - 1], g.extent[d - 1]); @/
  }

  /@ requires extent: n >= 1;
     terminates \true;
     assigns \nothing;
     ensures lag: axis_phase(m, i, offset, n) == axis_lag(m, i - j, n) + axis_phase(m, j, offset, n); @/
  static void lemma_axis_lag(int m, int i, int j, double offset, int n)
  {
      /@ assert in_reals: (real)(i - j) == (real)i - (real)j && (real)n >= 1; @/
  }

  void lemma_box_lag(ref_grid g, ref_frequency K, ref_frequency m, int k, int x, int y, int d)
  {
      if (d == 0)
          return;
      int width = width_value(g, K, d), n = g.extent[d - 1];
      lemma_row_and_column(k, width);
      lemma_row_and_column(x, n);
      lemma_row_and_column(y, n);
      lemma_last_component(K, m, k, d, width);
      lemma_box_lag(g, K, m, k / width, x / n, y / n, d - 1);
      lemma_axis_lag(m.along[d - 1], x % n, y % n, g.offset[d - 1], n);
  }

  double lag_value(ref_grid g, ref_frequency K, int k, int x, int y, int d)
  {
      if (d == 0)
          return 0;
      int width = width_value(g, K, d), n = g.extent[d - 1];
      lemma_row_and_column(k, width);
      lemma_row_and_column(x, n);
      lemma_row_and_column(y, n);
      int m = k % width - K.along[d - 1], gap = x % n - y % n;
      double last = m * ((double)gap / n);
      /@ assert last: last == axis_lag(m, gap, n); @/
      return lag_value(g, K, k / width, x / n, y / n, d - 1) + last;
  }

  int box_size_value(ref_grid g, ref_frequency K, int d)
  {
      if (d == 0)
          return 1;
      /@ assert last: box_size(K, d) == box_size(K, d - 1) * box_width(K, d - 1); @/
      /@ assert fits: 1 <= box_size(K, d) <= INT_MAX; @/
      int rows = box_size_value(g, K, d - 1), width = 2 * K.along[d - 1] + 1;
      return rows * width;
  }
*/
