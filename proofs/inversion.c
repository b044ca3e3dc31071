/* With the sums over modes and points swapped, the series at x is the mean over y of u(y) times Dirichlet's kernel. */
#include "inversion.h"
#include "dirichlet.h"
#include "grid_values.h"
#include "series_lemmas.h"
#include "turn_lemmas.h"
#include "wave_lemmas.h"

/*@ // sum_{y < n} u(y) times the kernel of the first k modes at x - y
    logic real against_dirichlet{L}(ref_grid g, ref_frequency K, double *u, integer x, integer k, integer n) =
      n <= 0 ? 0.0 : against_dirichlet(g, K, u, x, k, n - 1) + u[n - 1] * dirichlet(g, K, x, n - 1, g.axes, 0.0, k);

    // Re sum_{y < n} u(y) exp(2 pi i <m, x - y>)
    logic real against_lag{L}(ref_grid g, ref_frequency m, double *u, integer x, integer n) =
      times_cos(against_cos(g, m, u, n), phase(g, m, x)) + times_sin(against_sin(g, m, u, n), phase(g, m, x));
*/

/*@ ghost
  /@ requires point: y >= 0;
     terminates \true;
     assigns \nothing;
     ensures next: against_dirichlet(g, K, u, x, k, y + 1) ==
       against_dirichlet(g, K, u, x, k, y) + u[y] * dirichlet(g, K, x, y, g.axes, 0.0, k); @/
  static void lemma_next_against(ref_grid g, ref_frequency K, const double *u, int x, int k, int y) {}

  /@ requires mode: full_box(g, K) && k >= 0 && is_box_mode(K, m, k, g.axes) && x >= 0 && y >= 0;
     terminates \true;
     assigns \nothing;
     ensures term: dirichlet(g, K, x, y, g.axes, 0.0, k + 1) == dirichlet(g, K, x, y, g.axes, 0.0, k) + weight(g, m) *
       inner_re(cos_turns(phase(g, m, x)), sin_turns(phase(g, m, x)),
                cos_turns(phase(g, m, y)), sin_turns(phase(g, m, y))); @/
  static void lemma_kernel_term(ref_grid g, ref_frequency K, ref_frequency m, int k, int x, int y)
  {
      double lag = lag_value(g, K, k, x, y, g.axes);
      lemma_box_weight(g, K, m, k, g.axes);
      lemma_box_lag(g, K, m, k, x, y, g.axes);
      lemma_subtract_turns(phase_value(g, m, x, g.axes), phase_value(g, m, y, g.axes), lag);
      lemma_next_of_box(g, K, x, y, g.axes, 0, k, lag);
  }

  /@ requires mode: full_box(g, K) && 0 <= k < INT_MAX && is_box_mode(K, m, k, g.axes) && x >= 0 && y >= 0;
     requires so_far: against_dirichlet(g, K, u, x, k + 1, y) ==
       against_dirichlet(g, K, u, x, k, y) + weight(g, m) * against_lag(g, m, u, x, y);
     terminates \true;
     assigns \nothing;
     ensures next: against_dirichlet(g, K, u, x, k + 1, y + 1) ==
       against_dirichlet(g, K, u, x, k, y + 1) + weight(g, m) * against_lag(g, m, u, x, y + 1); @/
  static void lemma_mode_at_point(ref_grid g, ref_frequency K, ref_frequency m, const double *u, int x, int k, int y)
  {
      lemma_next_value(g, m, u, y);
      /@ assert lag: against_lag(g, m, u, x, y + 1) == against_lag(g, m, u, x, y) + u[y] *
           inner_re(cos_turns(phase(g, m, x)), sin_turns(phase(g, m, x)),
                    cos_turns(phase(g, m, y)), sin_turns(phase(g, m, y))); @/
      lemma_kernel_term(g, K, m, k, x, y);
      lemma_next_against(g, K, u, x, k, y);
      lemma_next_against(g, K, u, x, k + 1, y);
  }

  /@ requires mode: full_box(g, K) && 0 <= k < INT_MAX && is_box_mode(K, m, k, g.axes) && x >= 0 && size >= 0;
     terminates \true;
     assigns \nothing;
     ensures more: against_dirichlet(g, K, u, x, k + 1, size) ==
       against_dirichlet(g, K, u, x, k, size) + weight(g, m) * against_lag(g, m, u, x, size); @/
  static void lemma_mode_on_grid(ref_grid g, ref_frequency K, ref_frequency m, const double *u, int x, int k, int size)
  {
      /@ assert no_sums: against_cos(g, m, u, 0) == 0 && against_sin(g, m, u, 0) == 0; @/
      /@ assert no_lag: against_lag(g, m, u, x, 0) == 0; @/
      /@ assert none: against_dirichlet(g, K, u, x, k + 1, 0) == 0 && against_dirichlet(g, K, u, x, k, 0) == 0; @/
      /@ loop invariant range: 0 <= y <= size;
         loop invariant more: against_dirichlet(g, K, u, x, k + 1, y) ==
           against_dirichlet(g, K, u, x, k, y) + weight(g, m) * against_lag(g, m, u, x, y);
         loop assigns y;
         loop variant size - y; @/
      for (int y = 0; y < size; y++)
          lemma_mode_at_point(g, K, m, u, x, k, y);
  }

  /@ requires term: k >= 0 && \valid_read(modes + k) && size == points(g) >= 1;
     requires field: c[k].re == coefficient_re(g, modes[k], u) && c[k].im == coefficient_im(g, modes[k], u);
     terminates \true;
     assigns \nothing;
     ensures term: size * series(g, modes, c, x, k + 1) ==
       size * series(g, modes, c, x, k) + weight(g, modes[k]) * against_lag(g, modes[k], u, x, size); @/
  static void lemma_series_term(ref_grid g, const ref_frequency *modes, const ref_complex *c, const double *u, int x,
                                int k, int size)
  {
      lemma_next_of_series(g, modes, c, x, k);
      lemma_coefficient_sums(g, modes[k], u, size);
  }

  /@ requires points: size >= 0;
     terminates \true;
     assigns \nothing;
     ensures none: against_dirichlet(g, K, u, x, 0, size) == 0; @/
  static void lemma_empty_kernel(ref_grid g, ref_frequency K, const double *u, int x, int size)
  {
      /@ loop invariant range: 0 <= y <= size;
         loop invariant none: against_dirichlet(g, K, u, x, 0, y) == 0;
         loop assigns y;
         loop variant size - y; @/
      for (int y = 0; y < size; y++) {
          /@ assert empty: dirichlet(g, K, x, y, g.axes, 0.0, 0) == 0; @/
          lemma_next_against(g, K, u, x, 0, y);
      }
  }

  /@ requires box: full_box(g, K) && n == box_size(K, g.axes) && 0 <= x < size == points(g);
     terminates \true;
     assigns \nothing;
     ensures picked: against_dirichlet(g, K, u, x, n, size) == size * u[x]; @/
  static void lemma_full_kernel(ref_grid g, ref_frequency K, const double *u, int x, int n, int size)
  {
      lemma_no_turn(0);
      /@ loop invariant range: 0 <= y <= size;
         loop invariant before: y <= x ==> against_dirichlet(g, K, u, x, n, y) == 0;
         loop invariant after: y > x ==> against_dirichlet(g, K, u, x, n, y) == size * u[x];
         loop assigns y;
         loop variant size - y; @/
      for (int y = 0; y < size; y++) {
          lemma_dirichlet(g, K, x, y, g.axes, 0);
          lemma_next_against(g, K, u, x, n, y);
      }
  }

  void theorem_inversion(ref_grid g, ref_frequency K, const ref_frequency *modes, const ref_complex *c,
                         const double *u, int n, int x)
  {
      int size = points_value(g, g.axes);
      box_size_value(g, K, g.axes);
      lemma_empty_kernel(g, K, u, x, size);
      /@ assert none: series(g, modes, c, x, 0) == 0; @/
      /@ loop invariant range: 0 <= k <= n;
         loop invariant swapped: size * series(g, modes, c, x, k) == against_dirichlet(g, K, u, x, k, size);
         loop assigns k;
         loop variant n - k; @/
      for (int k = 0; k < n; k++) {
          lemma_listed_mode(g, K, modes, n, k);
          lemma_mode_on_grid(g, K, modes[k], u, x, k, size);
          lemma_series_term(g, modes, c, u, x, k, size);
      }
      lemma_full_kernel(g, K, u, x, n, size);
      /@ assert points: (real)size >= 1; @/
  }
*/
