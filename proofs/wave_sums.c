/* By induction on the axes: along the last one, each row of points is a sum over roots of unity. */
#include "wave_sums.h"
#include "division.h"
#include "grid_values.h"
#include "roots_of_unity.h"
#include "wave_lemmas.h"

/*@ ghost
  /@ requires axis: d >= 1 && n == g.extent[d - 1] && step == (real)m.along[d - 1] / n;
     requires point: row >= 0 && 0 <= j < n && x == row * n + j;
     terminates \true;
     assigns \nothing;
     ensures phase: phase_of(g, m, x, d) == phase_of(g, m, row, d - 1) + g.offset[d - 1] * step + j * step; @/
  static void lemma_phase_in_row(ref_grid g, ref_frequency m, int d, int n, double step, int row, int j, int x)
  {
      lemma_place_of_entry(x, row, j, n);
      /@ assert split: phase_of(g, m, x, d) ==
           phase_of(g, m, row, d - 1) + axis_phase(m.along[d - 1], j, g.offset[d - 1], n); @/
  }

  /@ requires axis: d >= 1 && n == g.extent[d - 1] >= 1 && step == (real)m.along[d - 1] / n;
     requires row: row >= 0 && 0 <= x == row * n && x + n <= INT_MAX;
     requires first: first == start + g.offset[d - 1] * step + phase_of(g, m, row, d - 1);
     terminates \true;
     assigns \nothing;
     ensures re: wave_sum_re(g, m, d, start, x + n) == wave_sum_re(g, m, d, start, x) + circle_sum_re(first, step, n);
     ensures im: wave_sum_im(g, m, d, start, x + n) == wave_sum_im(g, m, d, start, x) + circle_sum_im(first, step, n); @/
  static void lemma_row(ref_grid g, ref_frequency m, int d, double start, int n, double step, int row, int x,
                        double first)
  {
      /@ loop invariant range: 0 <= j <= n;
         loop invariant re:
           wave_sum_re(g, m, d, start, x + j) == wave_sum_re(g, m, d, start, x) + circle_sum_re(first, step, j);
         loop invariant im:
           wave_sum_im(g, m, d, start, x + j) == wave_sum_im(g, m, d, start, x) + circle_sum_im(first, step, j);
         loop assigns j;
         loop variant n - j; @/
      for (int j = 0; j < n; j++) {
          double at = first + j * step;
          lemma_phase_in_row(g, m, d, n, step, row, j, x + j);
          lemma_next_point(g, m, d, start, x + j, at);
          lemma_next_root(first, step, j, at);
      }
  }

  /@ requires grid: valid_grid(g) && 1 <= d <= g.axes && rows == points_of(g, d - 1) >= 1;
     requires axis: n == g.extent[d - 1] >= 1 && step == (real)m.along[d - 1] / n && rows * n <= INT_MAX;
     requires shifted: shifted == start + g.offset[d - 1] * step;
     requires gain: gain == (m.along[d - 1] % n == 0 ? n : 0);
     terminates \true;
     assigns \nothing;
     ensures re: wave_sum_re(g, m, d, start, rows * n) == gain * wave_sum_re(g, m, d - 1, shifted, rows);
     ensures im: wave_sum_im(g, m, d, start, rows * n) == gain * wave_sum_im(g, m, d - 1, shifted, rows);
     ensures zero: gain == 0 || wave_sum_re(g, m, d - 1, shifted, rows) == 0 == wave_sum_im(g, m, d - 1, shifted, rows) ==>
       wave_sum_re(g, m, d, start, rows * n) == 0 == wave_sum_im(g, m, d, start, rows * n); @/
  static void lemma_rows(ref_grid g, ref_frequency m, int d, double start, int n, double step, int rows,
                         double shifted, double gain)
  {
      int x = 0;
      lemma_no_points(g, m, d, start);
      lemma_no_points(g, m, d - 1, shifted);
      /@ loop invariant range: 0 <= row <= rows;
         loop invariant point: x == row * n;
         loop invariant re: wave_sum_re(g, m, d, start, x) == gain * wave_sum_re(g, m, d - 1, shifted, row);
         loop invariant im: wave_sum_im(g, m, d, start, x) == gain * wave_sum_im(g, m, d - 1, shifted, row);
         loop assigns row, x;
         loop variant rows - row; @/
      for (int row = 0; row < rows; row++) {
          double first = shifted + phase_value(g, m, row, d - 1);
          lemma_row_inside(row, rows, n);
          lemma_row(g, m, d, start, n, step, row, x, first);
          lemma_roots_of_unity(m.along[d - 1], n, first, step);
          lemma_next_point(g, m, d - 1, shifted, row, first);
          x += n;
      }
  }

  void lemma_wave_sum(ref_grid g, ref_frequency m, int d, double start)
  {
      if (d == 0) {
          /@ assert one_point: points_of(g, d) == 1 && phase_of(g, m, 0, d) == 0; @/
          lemma_no_points(g, m, d, start);
          lemma_next_point(g, m, d, start, 0, start);
          return;
      }
      int n = g.extent[d - 1], rows = points_value(g, d - 1);
      /@ assert count: n >= 1 && points_of(g, d) == rows * n <= INT_MAX; @/
      double step = (double)m.along[d - 1] / n, shifted = start + g.offset[d - 1] * step;
      lemma_rows(g, m, d, start, n, step, rows, shifted, m.along[d - 1] % n == 0 ? n : 0);
      lemma_wave_sum(g, m, d - 1, shifted);
      lemma_phase_in_row(g, m, d, n, step, 0, 0, 0);
      /@ assert last_axis: looks_constant(g, m, d) <==> looks_constant(g, m, d - 1) && m.along[d - 1] % n == 0; @/
  }
*/
