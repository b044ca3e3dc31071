/* The sum of u(x) times the series at x is the sum of squares by inversion, and P times the power mode by mode. */
#include "box_modes.h"
#include "grid_values.h"
#include "inversion.h"
#include "series_lemmas.h"
#include "wave_lemmas.h"

/*@ // sum_{x < n} u(x) times the series of the first k modes
    logic real against_series{L}(ref_grid g, ref_frequency *modes, ref_complex *c, double *u, integer k, integer n) =
      n <= 0 ? 0.0 : against_series(g, modes, c, u, k, n - 1) + u[n - 1] * series(g, modes, c, n - 1, k);

    // sum_{x < n} u(x) times term k of the series
    logic real against_term{L}(ref_grid g, ref_frequency *modes, ref_complex *c, double *u, integer k, integer n) =
      times_re(c[k].re, c[k].im, against_cos(g, modes[k], u, n), against_sin(g, modes[k], u, n));
*/

/*@ ghost
  /@ requires point: x >= 0;
     terminates \true;
     assigns \nothing;
     ensures next: against_series(g, modes, c, u, k, x + 1) ==
       against_series(g, modes, c, u, k, x) + u[x] * series(g, modes, c, x, k); @/
  static void lemma_next_product(ref_grid g, const ref_frequency *modes, const ref_complex *c, const double *u, int k,
                                 int x) {}

  /@ requires term: 0 <= k < INT_MAX && \valid_read(modes + k) && x >= 0;
     requires so_far: against_series(g, modes, c, u, k + 1, x) ==
       against_series(g, modes, c, u, k, x) + against_term(g, modes, c, u, k, x);
     terminates \true;
     assigns \nothing;
     ensures next: against_series(g, modes, c, u, k + 1, x + 1) ==
       against_series(g, modes, c, u, k, x + 1) + against_term(g, modes, c, u, k, x + 1); @/
  static void lemma_term_at_point(ref_grid g, const ref_frequency *modes, const ref_complex *c, const double *u, int k,
                                  int x)
  {
      lemma_next_value(g, modes[k], u, x);
      /@ assert term: against_term(g, modes, c, u, k, x + 1) == against_term(g, modes, c, u, k, x) +
           u[x] * times_re(c[k].re, c[k].im, cos_turns(phase(g, modes[k], x)), sin_turns(phase(g, modes[k], x))); @/
      lemma_next_of_series(g, modes, c, x, k);
      lemma_next_product(g, modes, c, u, k, x);
      lemma_next_product(g, modes, c, u, k + 1, x);
  }

  /@ requires term: 0 <= k < INT_MAX && \valid_read(modes + k) && size >= 0;
     terminates \true;
     assigns \nothing;
     ensures more: against_series(g, modes, c, u, k + 1, size) ==
       against_series(g, modes, c, u, k, size) + against_term(g, modes, c, u, k, size); @/
  static void lemma_term_on_grid(ref_grid g, const ref_frequency *modes, const ref_complex *c, const double *u, int k,
                                 int size)
  {
      /@ assert no_sums: against_cos(g, modes[k], u, 0) == 0 && against_sin(g, modes[k], u, 0) == 0; @/
      /@ assert no_term: against_term(g, modes, c, u, k, 0) == 0; @/
      /@ assert none: against_series(g, modes, c, u, k + 1, 0) == 0 && against_series(g, modes, c, u, k, 0) == 0; @/
      /@ loop invariant range: 0 <= x <= size;
         loop invariant more: against_series(g, modes, c, u, k + 1, x) ==
           against_series(g, modes, c, u, k, x) + against_term(g, modes, c, u, k, x);
         loop assigns x;
         loop variant size - x; @/
      for (int x = 0; x < size; x++)
          lemma_term_at_point(g, modes, c, u, k, x);
  }

  /@ requires term: k >= 0 && \valid_read(modes + k) && size == points(g) >= 1 && weight(g, modes[k]) > 0;
     requires field: c[k].re == coefficient_re(g, modes[k], u) && c[k].im == coefficient_im(g, modes[k], u);
     terminates \true;
     assigns \nothing;
     ensures power: size * series_power(g, modes, c, k + 1) ==
       size * series_power(g, modes, c, k) + against_term(g, modes, c, u, k, size); @/
  static void lemma_term_power(ref_grid g, const ref_frequency *modes, const ref_complex *c, const double *u, int k,
                               int size)
  {
      /@ assert next: series_power(g, modes, c, k + 1) ==
           series_power(g, modes, c, k) + square(c[k].re, c[k].im) / weight(g, modes[k]); @/
      lemma_coefficient_sums(g, modes[k], u, size);
      /@ assert square: size * square(c[k].re, c[k].im) ==
           weight(g, modes[k]) * against_term(g, modes, c, u, k, size); @/
      /@ assert term: size * (square(c[k].re, c[k].im) / weight(g, modes[k])) ==
           against_term(g, modes, c, u, k, size); @/
  }

  /@ requires box: full_box(g, K) && lists_box(g, K, modes, n) && size == points(g) >= 1;
     requires field: are_coefficients(g, modes, c, u, n);
     terminates \true;
     assigns \nothing;
     ensures none: against_series(g, modes, c, u, 0, size) == 0;
     ensures all: against_series(g, modes, c, u, n, size) == squares_about(u, 0.0, size); @/
  static void lemma_no_and_all_terms(ref_grid g, ref_frequency K, const ref_frequency *modes, const ref_complex *c,
                                     const double *u, int n, int size)
  {
      /@ loop invariant range: 0 <= x <= size;
         loop invariant none: against_series(g, modes, c, u, 0, x) == 0;
         loop invariant all: against_series(g, modes, c, u, n, x) == squares_about(u, 0.0, x);
         loop assigns x;
         loop variant size - x; @/
      for (int x = 0; x < size; x++) {
          /@ assert empty: series(g, modes, c, x, 0) == 0; @/
          /@ assert next: squares_about(u, 0.0, x + 1) == squares_about(u, 0.0, x) + u[x] * u[x]; @/
          theorem_inversion(g, K, modes, c, u, n, x);
          lemma_next_product(g, modes, c, u, 0, x);
          lemma_next_product(g, modes, c, u, n, x);
      }
  }

  void theorem_parseval(ref_grid g, ref_frequency K, const ref_frequency *modes, const ref_complex *c,
                        const double *u, int n)
  {
      int size = points_value(g, g.axes);
      box_size_value(g, K, g.axes);
      lemma_no_and_all_terms(g, K, modes, c, u, n, size);
      /@ assert none: series_power(g, modes, c, 0) == 0; @/
      /@ loop invariant range: 0 <= k <= n;
         loop invariant weights: \forall integer j; 0 <= j < k ==> weight(g, modes[j]) > 0;
         loop invariant power: size * series_power(g, modes, c, k) == against_series(g, modes, c, u, k, size);
         loop assigns k;
         loop variant n - k; @/
      for (int k = 0; k < n; k++) {
          lemma_listed_mode(g, K, modes, n, k);
          lemma_box_weight(g, K, modes[k], k, g.axes);
          lemma_term_on_grid(g, modes, c, u, k, size);
          lemma_term_power(g, modes, c, u, k, size);
      }
      /@ assert points: (real)size >= 1; @/
  }
*/
