/* By induction on the axes: along the last one, each row of modes is the kernel of one axis. */
#include "dirichlet.h"
#include "dirichlet_axis.h"
#include "division.h"
#include "grid_values.h"

/*@ // The last of d axes has n points and width modes, and x is gap points further along it than y.
    predicate is_last_axis(ref_grid g, ref_frequency K, integer x, integer y, integer d, integer n, integer width,
                           integer gap) =
      1 <= d <= REF_MAX_AXES && n == g.extent[d - 1] && width == box_width(K, d - 1) && gap == x % n - y % n;
*/

/*@ ghost
  void lemma_next_of_box(ref_grid g, ref_frequency K, int x, int y, int d, double start, int k, double at) {}

  /@ requires term: j >= 0 && at == start + axis_lag(j - K, gap, n);
     terminates \true;
     assigns \nothing;
     ensures next: axis_dirichlet(n, K, gap, start, j + 1) ==
       axis_dirichlet(n, K, gap, start, j) + axis_weight(j - K, n) * cos_turns(at); @/
  static void lemma_next_of_axis(int n, int K, int gap, double start, int j, double at) {}

  /@ requires axis: d >= 1;
     terminates \true;
     assigns \nothing;
     ensures weight: \let width = box_width(K, d - 1); box_weight(g, K, k, d) ==
       box_weight(g, K, k / width, d - 1) * axis_weight(k % width - K.along[d - 1], g.extent[d - 1]);
     ensures lag: \let width = box_width(K, d - 1); \let n = g.extent[d - 1]; box_lag(g, K, k, x, y, d) ==
       box_lag(g, K, k / width, x / n, y / n, d - 1) + axis_lag(k % width - K.along[d - 1], x % n - y % n, n); @/
  static void lemma_split_mode(ref_grid g, ref_frequency K, int x, int y, int d, int k) {}

  /@ requires axis: is_last_axis(g, K, x, y, d, n, width, gap);
     requires entry: row >= 0 && 0 <= j < width && k == row * width + j;
     requires first: first == start + box_lag(g, K, row, x / n, y / n, d - 1);
     terminates \true;
     assigns \nothing;
     ensures next: dirichlet(g, K, x, y, d, start, k + 1) == dirichlet(g, K, x, y, d, start, k) +
       box_weight(g, K, row, d - 1) *
         (axis_dirichlet(n, K.along[d - 1], gap, first, j + 1) - axis_dirichlet(n, K.along[d - 1], gap, first, j)); @/
  static void lemma_mode_in_row(ref_grid g, ref_frequency K, int x, int y, int d, double start, int n, int width,
                                int gap, int row, double first, int j, int k)
  {
      /@ assert entry: k >= 0; @/
      lemma_place_of_entry(k, row, j, width);
      lemma_split_mode(g, K, x, y, d, k);
      /@ assert weight: box_weight(g, K, k, d) == box_weight(g, K, row, d - 1) * axis_weight(j - K.along[d - 1], n); @/
      /@ assert lag: start + box_lag(g, K, k, x, y, d) == first + axis_lag(j - K.along[d - 1], gap, n); @/
      double at = first + ((double)j - K.along[d - 1]) * ((double)gap / n);
      /@ assert in_reals: (real)(j - K.along[d - 1]) == (real)j - (real)K.along[d - 1]; @/
      /@ assert at: at == first + axis_lag(j - K.along[d - 1], gap, n); @/
      lemma_next_of_box(g, K, x, y, d, start, k, at);
      lemma_next_of_axis(n, K.along[d - 1], gap, first, j, at);
  }

  /@ requires axis: is_last_axis(g, K, x, y, d, n, width, gap) && width >= 1;
     requires row: row >= 0 && 0 <= k == row * width && k + width <= INT_MAX;
     requires first: first == start + box_lag(g, K, row, x / n, y / n, d - 1);
     terminates \true;
     assigns \nothing;
     ensures row: dirichlet(g, K, x, y, d, start, k + width) == dirichlet(g, K, x, y, d, start, k) +
       box_weight(g, K, row, d - 1) * axis_dirichlet(n, K.along[d - 1], gap, first, width); @/
  static void lemma_row_of_modes(ref_grid g, ref_frequency K, int x, int y, int d, double start, int n, int width,
                                 int gap, int row, double first, int k)
  {
      /@ assert none: axis_dirichlet(n, K.along[d - 1], gap, first, 0) == 0; @/
      /@ loop invariant range: 0 <= j <= width;
         loop invariant row: dirichlet(g, K, x, y, d, start, k + j) == dirichlet(g, K, x, y, d, start, k) +
           box_weight(g, K, row, d - 1) * axis_dirichlet(n, K.along[d - 1], gap, first, j);
         loop assigns j;
         loop variant width - j; @/
      for (int j = 0; j < width; j++)
          lemma_mode_in_row(g, K, x, y, d, start, n, width, gap, row, first, j, k + j);
  }

  /@ requires box: full_box(g, K) && 1 <= d <= g.axes && is_last_axis(g, K, x, y, d, n, width, gap);
     requires points: -n < gap < n && x_row == x / n >= 0 && y_row == y / n >= 0;
     requires row: row >= 0 && 0 <= k == row * width && k + width <= INT_MAX;
     requires gain: gain == (gap == 0 ? (real)n : 0.0);
     terminates \true;
     assigns \nothing;
     ensures row: dirichlet(g, K, x, y, d, start, k + width) == dirichlet(g, K, x, y, d, start, k) + gain *
       (dirichlet(g, K, x_row, y_row, d - 1, start, row + 1) - dirichlet(g, K, x_row, y_row, d - 1, start, row)); @/
  static void lemma_row_collapses(ref_grid g, ref_frequency K, int x, int y, int d, double start, int n, int width,
                                  int gap, int x_row, int y_row, double gain, int row, int k)
  {
      double first = start + lag_value(g, K, row, x_row, y_row, d - 1);
      width_value(g, K, d);
      lemma_axis_dirichlet(n, K.along[d - 1], width, gap, first);
      /@ assert axis: axis_dirichlet(n, K.along[d - 1], gap, first, width) == gain * cos_turns(first); @/
      lemma_row_of_modes(g, K, x, y, d, start, n, width, gap, row, first, k);
      lemma_next_of_box(g, K, x_row, y_row, d - 1, start, row, first);
  }

  /@ requires box: full_box(g, K) && 1 <= d <= g.axes && is_last_axis(g, K, x, y, d, n, width, gap);
     requires points: -n < gap < n && x_row == x / n >= 0 && y_row == y / n >= 0;
     requires rows: rows >= 0 && width >= 1 && rows * width <= INT_MAX;
     requires gain: gain == (gap == 0 ? (real)n : 0.0);
     terminates \true;
     assigns \nothing;
     ensures rows: dirichlet(g, K, x, y, d, start, rows * width) ==
       gain * dirichlet(g, K, x_row, y_row, d - 1, start, rows); @/
  static void lemma_rows_of_modes(ref_grid g, ref_frequency K, int x, int y, int d, double start, int n, int width,
                                  int gap, int x_row, int y_row, double gain, int rows)
  {
      int k = 0;
      /@ assert none: dirichlet(g, K, x, y, d, start, 0) == 0 == dirichlet(g, K, x_row, y_row, d - 1, start, 0); @/
      /@ loop invariant range: 0 <= row <= rows;
         loop invariant entry: k == row * width;
         loop invariant rows: dirichlet(g, K, x, y, d, start, k) ==
           gain * dirichlet(g, K, x_row, y_row, d - 1, start, row);
         loop assigns row, k;
         loop variant rows - row; @/
      for (int row = 0; row < rows; row++) {
          lemma_row_inside(row, rows, width);
          lemma_row_collapses(g, K, x, y, d, start, n, width, gap, x_row, y_row, gain, row, k);
          k += width;
      }
  }

  /@ requires points: 0 <= x < rows * n && 0 <= y < rows * n && n >= 1;
     terminates \true;
     assigns \nothing;
     ensures rows: 0 <= x / n < rows && 0 <= y / n < rows;
     ensures gap: -n < \result == x % n - y % n < n;
     ensures same: x == y <==> x / n == y / n && \result == 0; @/
  static int last_gap(int x, int y, int rows, int n)
  {
      lemma_entry_inside(x, rows, n);
      lemma_entry_inside(y, rows, n);
      lemma_divide(x, n);
      lemma_divide(y, n);
      return x % n - y % n;
  }

  void lemma_dirichlet(ref_grid g, ref_frequency K, int x, int y, int d, double start)
  {
      if (d == 0) {
          /@ assert one_mode: points_of(g, d) == 1 && box_size(K, d) == 1 && box_weight(g, K, 0, d) == 1; @/
          /@ assert none: box_lag(g, K, 0, x, y, d) == 0 && dirichlet(g, K, x, y, d, start, 0) == 0; @/
          lemma_next_of_box(g, K, x, y, d, start, 0, start);
          return;
      }
      int n = g.extent[d - 1], width = width_value(g, K, d);
      int point_rows = points_value(g, d - 1), mode_rows = box_size_value(g, K, d - 1);
      /@ assert points: points_of(g, d) == point_rows * n; @/
      /@ assert modes: box_size(K, d) == mode_rows * width; @/
      /@ assert fits: box_size(K, d) <= INT_MAX; @/
      lemma_real_product(point_rows, n);
      int gap = last_gap(x, y, point_rows, n), x_row = x / n, y_row = y / n;
      lemma_rows_of_modes(g, K, x, y, d, start, n, width, gap, x_row, y_row, gap == 0 ? (double)n : 0.0, mode_rows);
      lemma_dirichlet(g, K, x_row, y_row, d - 1, start);
  }
*/
