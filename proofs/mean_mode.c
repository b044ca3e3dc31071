#include "mean_mode.h"
#include "batch_lemmas.h"
#include "grid_values.h"
#include "orthogonality.h"
#include "prediction_lemmas.h"
#include "turn_lemmas.h"

/*@ ghost
  /@ requires mode: valid_grid(g) && mean_mode(g, m);
     terminates \true;
     assigns \nothing;
     ensures zero: field_im(g, m, field_of(d, c, i)) == 0; @/
  static void lemma_mean_is_real(ref_grid g, ref_frequency m, ref_samples d, int c, int i)
  {
      int n = points_value(g, g.axes);
      lemma_no_turn(0);
      /@ loop invariant range: 0 <= x <= n;
         loop invariant zero: sine_sum(g, m, field_of(d, c, i), x) == 0;
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          lemma_mean_has_no_phase(g, m, x, g.axes);
          /@ assert next: \let u = field_of(d, c, i);
               sine_sum(g, m, u, x + 1) == sine_sum(g, m, u, x) + times_sin(u.at[x], phase(g, m, x)); @/
      }
      /@ assert points: (real)n >= 1; @/
  }

  /@ requires problem: resolved(p);
     terminates \true;
     assigns \nothing;
     ensures zero: sample_im(p, d, p.modes[0], c, i) == 0; @/
  static void lemma_sample_is_real(ref_problem p, ref_samples d, int c, int i)
  {
      lemma_mean_is_real(p.input.grid, p.modes[0], d, c, i);
      lemma_mean_is_real(p.output.grid, p.modes[0], d, c, i);
  }

  void lemma_mapped_is_real(ref_problem p, ref_model f, ref_samples d, int i, int o)
  {
      /@ loop invariant range: 0 <= j <= p.input.channels;
         loop invariant zero: row_im(p, f, d, i, o, 0, j) == 0;
         loop assigns j;
         loop variant p.input.channels - j; @/
      for (int j = 0; j < p.input.channels; j++) {
          /@ assert factor: factor_of(p, f, 0, o, j).im == 0; @/
          lemma_sample_is_real(p, d, j, i);
          lemma_next_input(p, f, d, i, o, 0, j);
      }
  }

  void lemma_sums_are_real(ref_problem p, ref_samples d, int x, int y, int n)
  {
      /@ loop invariant range: 0 <= i <= n;
         loop invariant zero: sum_im(p, d, p.modes[0], x, i) == 0 && sum_im(p, d, p.modes[0], y, i) == 0 &&
                              pair_im(p, d, p.modes[0], x, y, i) == 0;
         loop assigns i;
         loop variant n - i; @/
      for (int i = 0; i < n; i++) {
          lemma_sample_is_real(p, d, x, i);
          lemma_sample_is_real(p, d, y, i);
          lemma_next_field(p, d, p.modes[0], x, y, i);
      }
  }
*/
