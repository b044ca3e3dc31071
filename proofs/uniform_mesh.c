/* On a uniform periodic grid, a Fourier layer's coefficients are those of the Fourier multiplier's transform. */
#include "coefficients.h"
#include "meshes.h"
#include "wave_lemmas.h"

/*@ predicate uniform_axis(ref_mesh g, ref_values p, integer a) =
      g.periodic[a] != 0 && g.period[a] == 1 && g.intervals[a] == g.grid.extent[a] &&
      \forall integer j; 0 <= j < g.grid.extent[a] ==>
        position(g, p, a, j) == (j + g.grid.offset[a]) / g.grid.extent[a];
    predicate uniform(ref_mesh g, ref_values p) =
      valid_grid(g.grid) && g.points == points(g.grid) &&
      \forall integer a; 0 <= a < g.grid.axes ==> uniform_axis(g, p, a);
*/

/*@ ghost
  /@ requires point: uniform_axis(g, p, a) && 0 <= j < n == g.grid.extent[a] && offset == g.grid.offset[a];
     terminates \true;
     assigns \nothing;
     ensures position: position(g, p, a, j) * n == j + offset; @/
  static void lemma_position(ref_mesh g, ref_values p, int a, int j, int n, double offset)
  {
      /@ assert points: (real)n >= 1; @/
      /@ assert position: position(g, p, a, j) == (j + offset) / n; @/
  }

  /@ requires point: uniform_axis(g, p, a) && 0 <= j <= n == g.grid.extent[a] && n >= 1;
     requires offset: offset == g.grid.offset[a];
     terminates \true;
     assigns \nothing;
     ensures halfway: border(g, p, a, j) * n == j + offset - 0.5; @/
  static void lemma_border(ref_mesh g, ref_values p, int a, int j, int n, double offset)
  {
      if (0 < j && j < n) {
          /@ assert middle: 2 * border(g, p, a, j) == position(g, p, a, j - 1) + position(g, p, a, j); @/
          lemma_position(g, p, a, j - 1, n, offset);
          lemma_position(g, p, a, j, n, offset);
          /@ assert previous: (real)(j - 1) == (real)j - 1; @/
          /@ assert halfway: border(g, p, a, j) * n == j + offset - 0.5; @/
      } else {
          /@ assert wrapped: 2 * border(g, p, a, j) ==
               position(g, p, a, n - 1) + position(g, p, a, 0) + (j == 0 ? -1.0 : 1.0); @/
          lemma_position(g, p, a, n - 1, n, offset);
          lemma_position(g, p, a, 0, n, offset);
          /@ assert last: (real)(n - 1) == (real)n - 1; @/
          /@ assert start: j == 0 ==> border(g, p, a, j) * n == offset - 0.5; @/
          /@ assert end: j == n ==> border(g, p, a, j) * n == n + offset - 0.5; @/
      }
  }

  /@ requires point: uniform_axis(g, p, a) && 0 <= j < n == g.grid.extent[a] && offset == g.grid.offset[a];
     terminates \true;
     assigns \nothing;
     ensures cell: cell_length(g, p, a, j) * n == 1;
     ensures turns: axis_turns(m, position(g, p, a, j), g.period[a]) == axis_phase(m, j, offset, n);
     ensures gain: axis_gain(m, g.intervals[a] * g.period[a]) == axis_weight(m, n); @/
  static void lemma_uniform_axis(ref_mesh g, ref_values p, int a, int j, int n, double offset, int m)
  {
      /@ assert period: g.period[a] == 1 && g.intervals[a] == n && (real)n >= 1; @/
      lemma_position(g, p, a, j, n, offset);
      lemma_border(g, p, a, j, n, offset);
      lemma_border(g, p, a, j + 1, n, offset);
  }

  /@ requires mesh: uniform(g, p) && x >= 0 && 0 <= d <= g.grid.axes;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures volume: volume_of(g, p, x, d) * points_of(g.grid, d) == 1;
     ensures turns: turns_of(g, p, m, x, d) == phase_of(g.grid, m, x, d);
     ensures gain: gain_of(g, m, d) == weight_of(g.grid, m, d); @/
  static void lemma_uniform_point(ref_mesh g, ref_values p, ref_frequency m, int x, int d)
  {
      if (d == 0) {
          /@ assert empty: volume_of(g, p, x, d) == 1 && points_of(g.grid, d) == 1; @/
          return;
      }
      int n = g.grid.extent[d - 1];
      /@ assert count: points_of(g.grid, d) == points_of(g.grid, d - 1) * n; @/
      /@ assert count: (real)points_of(g.grid, d) == (real)points_of(g.grid, d - 1) * n; @/
      /@ assert volume: volume_of(g, p, x, d) == volume_of(g, p, x / n, d - 1) * cell_length(g, p, d - 1, x % n); @/
      lemma_uniform_point(g, p, m, x / n, d - 1);
      lemma_uniform_axis(g, p, d - 1, x % n, n, g.grid.offset[d - 1], m.along[d - 1]);
  }

  /@ requires mesh: valid_mesh(g) && uniform(g, p) && 0 <= row < g.rows;
     requires channel: \forall integer x; 0 <= x < g.points ==> field[x] == u.at[i * g.points + x];
     terminates \true;
     assigns \nothing;
     ensures same: mesh_coefficient(g, p, u, row, i) == (row % 2 == 0 ?
       coefficient_re(g.grid, g.modes[row / 2], field) : coefficient_im(g.grid, g.modes[row / 2], field)); @/
  void lemma_uniform_coefficient(ref_mesh g, ref_values p, ref_values u, int row, int i, const double *field)
  {
      int n = g.points;
      ref_frequency m = g.modes[row / 2];
      /@ assert points: n == points(g.grid) && (real)n >= 1; @/
      /@ loop invariant range: 0 <= x <= n;
         loop invariant sum: against_kernel(g, p, u, i * n, row, x) * n ==
           (row % 2 == 0 ? against_cos(g.grid, m, field, x) : against_sin(g.grid, m, field, x));
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          /@ assert value: field[x] == u.at[i * n + x]; @/
          /@ assert next: against_kernel(g, p, u, i * n, row, x + 1) ==
               against_kernel(g, p, u, i * n, row, x) + u.at[i * n + x] * kernel_at(g, p, row, x); @/
          lemma_next_value(g.grid, m, field, x);
          lemma_uniform_point(g, p, m, x, g.grid.axes);
          /@ assert kernel: kernel_at(g, p, row, x) * n == wave(g, p, row, x); @/
      }
      lemma_uniform_point(g, p, m, 0, g.grid.axes);
      /@ assert mean: against_kernel(g, p, u, i * n, row, n) ==
           (row % 2 == 0 ? against_cos(g.grid, m, field, n) : against_sin(g.grid, m, field, n)) / n; @/
  }
*/
