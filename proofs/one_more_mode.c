/* The modes before it are orthogonal to the new one, so only the true field has a part along it. */
#include "one_more_mode.h"
#include "grid_values.h"
#include "orthogonality.h"

/*@ // The errors after k modes, summed over n points against the cosine and the sine of mode m.
    logic real left_cos{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k, ref_frequency m,
                           integer n) =
      n <= 0 ? 0.0 : left_cos(p, f, d, i, o, k, m, n - 1) +
        error_at(p, f, d, i, o, k, n - 1) * cos_at(p.output.grid, m, n - 1);
    logic real left_sin{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k, ref_frequency m,
                           integer n) =
      n <= 0 ? 0.0 : left_sin(p, f, d, i, o, k, m, n - 1) +
        error_at(p, f, d, i, o, k, n - 1) * sin_at(p.output.grid, m, n - 1);

    // Mode k's term is amplitude_cos cos + amplitude_sin sin.
    logic real amplitude_cos{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k) =
      share(k) * mapped_re(p, f, d, i, o, k);
    logic real amplitude_sin{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k) =
      -share(k) * mapped_im(p, f, d, i, o, k);

    // What adding a cos + b sin does to a sum of squares, given the sums of the products.
    logic real added_squares(real a, real b, real with_cos, real with_sin, real cc, real sc, real ss) =
      2 * (a * with_cos + b * with_sin) + a * a * cc + 2 * a * b * sc + b * b * ss;
*/

/*@ ghost
  /@ requires mode: k >= 0;
     terminates \true;
     assigns \nothing;
     ensures none: error_at(p, f, d, i, o, 0, y) == -field_of(d, p.input.channels + o, i).at[y];
     ensures next: error_at(p, f, d, i, o, k + 1, y) == error_at(p, f, d, i, o, k, y) +
       amplitude_cos(p, f, d, i, o, k) * cos_at(p.output.grid, p.modes[k], y) +
       amplitude_sin(p, f, d, i, o, k) * sin_at(p.output.grid, p.modes[k], y); @/
  static void lemma_next_error(ref_problem p, ref_model f, ref_samples d, int i, int o, int k, int y)
  {
      /@ assert none: prediction(p, f, d, i, o, y, 0) == 0; @/
      /@ assert next: \let t = phase(p.output.grid, p.modes[k], y);
           prediction(p, f, d, i, o, y, k + 1) == prediction(p, f, d, i, o, y, k) + share(k) *
             times_re(mapped_re(p, f, d, i, o, k), mapped_im(p, f, d, i, o, k), cos_turns(t), sin_turns(t)); @/
  }

  /@ requires point: y >= 0;
     terminates \true;
     assigns \nothing;
     ensures none: point_errors(p, f, d, i, o, k, 0) == 0 && left_cos(p, f, d, i, o, k, m, 0) == 0 &&
                   left_sin(p, f, d, i, o, k, m, 0) == 0;
     ensures squares: point_errors(p, f, d, i, o, k, y + 1) ==
       point_errors(p, f, d, i, o, k, y) + error_at(p, f, d, i, o, k, y) * error_at(p, f, d, i, o, k, y);
     ensures cos: left_cos(p, f, d, i, o, k, m, y + 1) ==
       left_cos(p, f, d, i, o, k, m, y) + error_at(p, f, d, i, o, k, y) * cos_at(p.output.grid, m, y);
     ensures sin: left_sin(p, f, d, i, o, k, m, y + 1) ==
       left_sin(p, f, d, i, o, k, m, y) + error_at(p, f, d, i, o, k, y) * sin_at(p.output.grid, m, y); @/
  static void lemma_next_sums(ref_problem p, ref_model f, ref_samples d, int i, int o, int k, ref_frequency m, int y) {}

  /@ requires points: n >= 0;
     terminates \true;
     assigns \nothing;
     ensures squares: point_errors(p, f, d, i, o, 0, n) == squares_of(field_of(d, p.input.channels + o, i), 0.0, n);
     ensures cos: left_cos(p, f, d, i, o, 0, m, n) ==
       -cosine_sum(p.output.grid, m, field_of(d, p.input.channels + o, i), n);
     ensures sin: left_sin(p, f, d, i, o, 0, m, n) ==
       -sine_sum(p.output.grid, m, field_of(d, p.input.channels + o, i), n); @/
  static void lemma_nothing_predicted(ref_problem p, ref_model f, ref_samples d, int i, int o, ref_frequency m, int n)
  {
      lemma_next_sums(p, f, d, i, o, 0, m, 0);
      /@ loop invariant range: 0 <= y <= n;
         loop invariant squares:
           point_errors(p, f, d, i, o, 0, y) == squares_of(field_of(d, p.input.channels + o, i), 0.0, y);
         loop invariant cos:
           left_cos(p, f, d, i, o, 0, m, y) == -cosine_sum(p.output.grid, m, field_of(d, p.input.channels + o, i), y);
         loop invariant sin:
           left_sin(p, f, d, i, o, 0, m, y) == -sine_sum(p.output.grid, m, field_of(d, p.input.channels + o, i), y);
         loop assigns y;
         loop variant n - y; @/
      for (int y = 0; y < n; y++) {
          /@ assert next: \let u = field_of(d, p.input.channels + o, i); \let g = p.output.grid;
               squares_of(u, 0.0, y + 1) == squares_of(u, 0.0, y) + u.at[y] * u.at[y] &&
               cosine_sum(g, m, u, y + 1) == cosine_sum(g, m, u, y) + times_cos(u.at[y], phase(g, m, y)) &&
               sine_sum(g, m, u, y + 1) == sine_sum(g, m, u, y) + times_sin(u.at[y], phase(g, m, y)); @/
          lemma_next_error(p, f, d, i, o, 0, y);
          lemma_next_sums(p, f, d, i, o, 0, m, y);
      }
  }

  void lemma_first_error(ref_problem p, ref_model f, ref_samples d, int i, int o)
  {
      lemma_nothing_predicted(p, f, d, i, o, p.modes[0], points_value(p.output.grid, p.output.grid.axes));
  }

  /@ requires modes: valid_grid(p.output.grid) && n == points(p.output.grid) && 0 <= k < INT_MAX &&
       \valid_read(p.modes + k);
     requires apart: below_nyquist(p.output.grid, p.modes[k]) && below_nyquist(p.output.grid, m) &&
                     unrelated(p.output.grid, p.modes[k], m);
     terminates \true;
     assigns \nothing;
     ensures cos: left_cos(p, f, d, i, o, k + 1, m, n) == left_cos(p, f, d, i, o, k, m, n);
     ensures sin: left_sin(p, f, d, i, o, k + 1, m, n) == left_sin(p, f, d, i, o, k, m, n); @/
  static void lemma_other_mode(ref_problem p, ref_model f, ref_samples d, int i, int o, int k, ref_frequency m, int n)
  {
      ref_frequency l = p.modes[k];
      lemma_next_products(p.output.grid, l, m, 0);
      lemma_next_sums(p, f, d, i, o, k, m, 0);
      lemma_next_sums(p, f, d, i, o, k + 1, m, 0);
      /@ loop invariant range: 0 <= y <= n;
         loop invariant cos: left_cos(p, f, d, i, o, k + 1, m, y) == left_cos(p, f, d, i, o, k, m, y) +
           amplitude_cos(p, f, d, i, o, k) * cos_cos(p.output.grid, l, m, y) +
           amplitude_sin(p, f, d, i, o, k) * sin_cos(p.output.grid, l, m, y);
         loop invariant sin: left_sin(p, f, d, i, o, k + 1, m, y) == left_sin(p, f, d, i, o, k, m, y) +
           amplitude_cos(p, f, d, i, o, k) * sin_cos(p.output.grid, m, l, y) +
           amplitude_sin(p, f, d, i, o, k) * sin_sin(p.output.grid, l, m, y);
         loop assigns y;
         loop variant n - y; @/
      for (int y = 0; y < n; y++) {
          lemma_next_products(p.output.grid, l, m, y);
          lemma_next_error(p, f, d, i, o, k, y);
          lemma_next_sums(p, f, d, i, o, k, m, y);
          lemma_next_sums(p, f, d, i, o, k + 1, m, y);
      }
      lemma_orthogonal(p.output.grid, l, m, n);
      /@ assert zero: cos_cos(p.output.grid, l, m, n) == 0 && sin_sin(p.output.grid, l, m, n) == 0; @/
  }

  /@ requires problem: resolved(p) && o >= 0 && 0 <= j < p.mode_count && n == points(p.output.grid);
     terminates \true;
     assigns \nothing;
     ensures cos: left_cos(p, f, d, i, o, j, p.modes[j], n) ==
       -(n * sample_re(p, d, p.modes[j], p.input.channels + o, i));
     ensures sin: left_sin(p, f, d, i, o, j, p.modes[j], n) ==
       n * sample_im(p, d, p.modes[j], p.input.channels + o, i); @/
  static void lemma_untouched(ref_problem p, ref_model f, ref_samples d, int i, int o, int j, int n)
  {
      ref_frequency m = p.modes[j];
      points_value(p.output.grid, p.output.grid.axes);
      /@ assert points: (real)n >= 1; @/
      lemma_nothing_predicted(p, f, d, i, o, m, n);
      /@ loop invariant range: 0 <= k <= j;
         loop invariant cos: left_cos(p, f, d, i, o, k, m, n) == left_cos(p, f, d, i, o, 0, m, n);
         loop invariant sin: left_sin(p, f, d, i, o, k, m, n) == left_sin(p, f, d, i, o, 0, m, n);
         loop assigns k;
         loop variant j - k; @/
      for (int k = 0; k < j; k++)
          lemma_other_mode(p, f, d, i, o, k, m, n);
      lemma_whole_weight(p.output.grid, m);
      /@ assert re: sample_re(p, d, m, p.input.channels + o, i) == -left_cos(p, f, d, i, o, j, m, n) / n; @/
      /@ assert im: sample_im(p, d, m, p.input.channels + o, i) == left_sin(p, f, d, i, o, j, m, n) / n; @/
  }

  /@ requires mode: 0 <= k < INT_MAX && n >= 0 && \valid_read(p.modes + k);
     terminates \true;
     assigns \nothing;
     ensures more: \let m = p.modes[k]; \let g = p.output.grid;
       point_errors(p, f, d, i, o, k + 1, n) == point_errors(p, f, d, i, o, k, n) +
         added_squares(amplitude_cos(p, f, d, i, o, k), amplitude_sin(p, f, d, i, o, k),
                       left_cos(p, f, d, i, o, k, m, n), left_sin(p, f, d, i, o, k, m, n), cos_cos(g, m, m, n),
                       sin_cos(g, m, m, n), sin_sin(g, m, m, n)); @/
  static void lemma_added_squares(ref_problem p, ref_model f, ref_samples d, int i, int o, int k, int n)
  {
      ref_frequency m = p.modes[k];
      lemma_next_products(p.output.grid, m, m, 0);
      lemma_next_sums(p, f, d, i, o, k, m, 0);
      lemma_next_sums(p, f, d, i, o, k + 1, m, 0);
      /@ loop invariant range: 0 <= y <= n;
         loop invariant more: \let g = p.output.grid;
           point_errors(p, f, d, i, o, k + 1, y) == point_errors(p, f, d, i, o, k, y) +
             added_squares(amplitude_cos(p, f, d, i, o, k), amplitude_sin(p, f, d, i, o, k),
                           left_cos(p, f, d, i, o, k, m, y), left_sin(p, f, d, i, o, k, m, y), cos_cos(g, m, m, y),
                           sin_cos(g, m, m, y), sin_sin(g, m, m, y));
         loop assigns y;
         loop variant n - y; @/
      for (int y = 0; y < n; y++) {
          lemma_next_products(p.output.grid, m, m, y);
          lemma_next_error(p, f, d, i, o, k, y);
          lemma_next_sums(p, f, d, i, o, k, m, y);
          lemma_next_sums(p, f, d, i, o, k + 1, m, y);
      }
  }

  /@ requires problem: resolved(p) && 0 <= k < p.mode_count && n == points(p.output.grid);
     terminates \true;
     assigns \nothing;
     ensures sums: \let m = p.modes[k]; \let g = p.output.grid;
       sin_cos(g, m, m, n) == 0 && (k == 0 ? cos_cos(g, m, m, n) == n && sin_sin(g, m, m, n) == 0
                                           : cos_cos(g, m, m, n) == n / 2.0 && sin_sin(g, m, m, n) == n / 2.0); @/
  static void lemma_own_products(ref_problem p, int k, int n)
  {
      /@ assert unrelated: k > 0 ==> unrelated(p.output.grid, p.modes[0], p.modes[k]); @/
      /@ assert mean: mean_mode(p.output.grid, p.modes[0]); @/
      /@ assert same: same_mode(p.output.grid, p.modes[k], p.modes[k]); @/
      /@ assert opposite: opposite_modes(p.output.grid, p.modes[k], p.modes[k]) <==> k == 0; @/
      lemma_orthogonal(p.output.grid, p.modes[k], p.modes[k], n);
  }

  void lemma_one_more_mode(ref_problem p, ref_model f, ref_samples d, int i, int o, int k)
  {
      int n = points_value(p.output.grid, p.output.grid.axes);
      /@ assert points: (real)n >= 1; @/
      lemma_untouched(p, f, d, i, o, k, n);
      lemma_added_squares(p, f, d, i, o, k, n);
      lemma_own_products(p, k, n);
      /@ assert mean: k == 0 ==> point_errors(p, f, d, i, o, k + 1, n) ==
           point_errors(p, f, d, i, o, k, n) - n * field_gain(p, f, d, i, o, k); @/
      /@ assert others: k > 0 ==> point_errors(p, f, d, i, o, k + 1, n) ==
           point_errors(p, f, d, i, o, k, n) - 2 * (n * field_gain(p, f, d, i, o, k)); @/
  }
*/
