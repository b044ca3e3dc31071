/* Each term of the coefficient is the wave of frequency l - m, whose sum Lemma D.5 gives. */
#include "aliasing.h"
#include "grid_values.h"
#include "turn_lemmas.h"
#include "wave_lemmas.h"

/*@ ghost
  /@ requires mode: valid_grid(g) && tabulates(u, g, l) && is_gap(g, gap, l, m) && n == points(g);
     terminates \true;
     assigns \nothing;
     ensures re: against_cos(g, m, u.cosines, n) + against_sin(g, m, u.sines, n) == wave_sum_re(g, gap, g.axes, 0, n);
     ensures im: against_cos(g, m, u.sines, n) - against_sin(g, m, u.cosines, n) == wave_sum_im(g, gap, g.axes, 0, n); @/
  static void lemma_sum_of_gap(ref_grid g, ref_frequency l, ref_frequency m, ref_frequency gap, ref_wave u, int n)
  {
      /@ loop invariant range: 0 <= x <= n;
         loop invariant re:
           against_cos(g, m, u.cosines, x) + against_sin(g, m, u.sines, x) == wave_sum_re(g, gap, g.axes, 0, x);
         loop invariant im:
           against_cos(g, m, u.sines, x) - against_sin(g, m, u.cosines, x) == wave_sum_im(g, gap, g.axes, 0, x);
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          /@ assert sample: u.cosines[x] == cos_turns(phase(g, l, x)) && u.sines[x] == sin_turns(phase(g, l, x)); @/
          double between = phase_value(g, gap, x, g.axes);
          lemma_phases_add(g, l, m, gap, x, g.axes);
          lemma_subtract_turns(phase_value(g, l, x, g.axes), phase_value(g, m, x, g.axes), between);
          lemma_next_point(g, gap, g.axes, 0, x, between);
          lemma_next_value(g, m, u.cosines, x);
          lemma_next_value(g, m, u.sines, x);
      }
  }

  void lemma_aliasing(ref_grid g, ref_frequency l, ref_frequency m, ref_frequency gap, ref_wave u)
  {
      int n = points_value(g, g.axes);
      /@ assert points: (real)n >= 1; @/
      lemma_sum_of_gap(g, l, m, gap, u, n);
      /@ assert re: sampled_re(g, m, u) == weight(g, m) * (wave_sum_re(g, gap, g.axes, 0, n) / n); @/
      /@ assert im: sampled_im(g, m, u) == weight(g, m) * (wave_sum_im(g, gap, g.axes, 0, n) / n); @/
      lemma_wave_sum(g, gap, g.axes, 0);
      /@ assert alias: looks_constant(g, gap, g.axes) ==>
           wave_sum_re(g, gap, g.axes, 0, n) / n == cos_turns(phase(g, gap, 0)) &&
           wave_sum_im(g, gap, g.axes, 0, n) / n == sin_turns(phase(g, gap, 0)); @/
  }
*/
