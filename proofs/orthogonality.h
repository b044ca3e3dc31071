/* Sums over a grid of one wave, and of the products of two. Proved in proofs/orthogonality.c. */
#ifndef PROOFS_ORTHOGONALITY_H
#define PROOFS_ORTHOGONALITY_H

#include "half_box.h"
#include "wave_sums.h"

/*@ logic real cos_at(ref_grid g, ref_frequency m, integer x) = cos_turns(phase(g, m, x));
    logic real sin_at(ref_grid g, ref_frequency m, integer x) = sin_turns(phase(g, m, x));

    logic real cos_cos(ref_grid g, ref_frequency l, ref_frequency m, integer n) = n <= 0 ? 0.0 :
      cos_cos(g, l, m, n - 1) + cos_at(g, l, n - 1) * cos_at(g, m, n - 1);
    logic real sin_cos(ref_grid g, ref_frequency l, ref_frequency m, integer n) = n <= 0 ? 0.0 :
      sin_cos(g, l, m, n - 1) + sin_at(g, l, n - 1) * cos_at(g, m, n - 1);
    logic real sin_sin(ref_grid g, ref_frequency l, ref_frequency m, integer n) = n <= 0 ? 0.0 :
      sin_sin(g, l, m, n - 1) + sin_at(g, l, n - 1) * sin_at(g, m, n - 1);

    predicate below_extents(ref_grid g, ref_frequency m) =
      \forall integer a; 0 <= a < g.axes ==> -g.extent[a] < m.along[a] < g.extent[a];
*/

/*@ ghost
  /@ requires point: valid_grid(g) && 0 <= d <= g.axes && x >= 0;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures zero: mean_mode(g, m) ==> phase_of(g, m, x, d) == 0; @/
  void lemma_mean_has_no_phase(ref_grid g, ref_frequency m, int x, int d);

  /@ requires mode: valid_grid(g) && n == points(g) && below_extents(g, m);
     terminates \true;
     assigns \nothing;
     ensures mean_mode: mean_mode(g, m) ==> wave_sum_re(g, m, g.axes, 0, n) == n;
     ensures other_modes: !mean_mode(g, m) ==> wave_sum_re(g, m, g.axes, 0, n) == 0;
     ensures sines: wave_sum_im(g, m, g.axes, 0, n) == 0; @/
  void lemma_short_wave_sum(ref_grid g, ref_frequency m, int n);

  /@ requires point: x >= 0;
     terminates \true;
     assigns \nothing;
     ensures none: cos_cos(g, l, m, 0) == 0 && sin_cos(g, l, m, 0) == 0 && sin_cos(g, m, l, 0) == 0 &&
                   sin_sin(g, l, m, 0) == 0;
     ensures cos_cos: cos_cos(g, l, m, x + 1) == cos_cos(g, l, m, x) + cos_at(g, l, x) * cos_at(g, m, x);
     ensures sin_cos: sin_cos(g, l, m, x + 1) == sin_cos(g, l, m, x) + sin_at(g, l, x) * cos_at(g, m, x);
     ensures cos_sin: sin_cos(g, m, l, x + 1) == sin_cos(g, m, l, x) + sin_at(g, m, x) * cos_at(g, l, x);
     ensures sin_sin: sin_sin(g, l, m, x + 1) == sin_sin(g, l, m, x) + sin_at(g, l, x) * sin_at(g, m, x); @/
  void lemma_next_products(ref_grid g, ref_frequency l, ref_frequency m, int x);

  /@ requires modes: valid_grid(g) && n == points(g) && below_nyquist(g, l) && below_nyquist(g, m);
     terminates \true;
     assigns \nothing;
     ensures mixed: sin_cos(g, l, m, n) == 0 && sin_cos(g, m, l, n) == 0;
     ensures sum: \let sum = cos_cos(g, l, m, n) + sin_sin(g, l, m, n); same_mode(g, l, m) ? sum == n : sum == 0;
     ensures gap: \let gap = cos_cos(g, l, m, n) - sin_sin(g, l, m, n);
       opposite_modes(g, l, m) ? gap == n : gap == 0; @/
  void lemma_orthogonal(ref_grid g, ref_frequency l, ref_frequency m, int n);

  /@ requires mode: valid_grid(g) && below_nyquist(g, m);
     terminates \true;
     assigns \nothing;
     ensures one: weight(g, m) == 1; @/
  void lemma_whole_weight(ref_grid g, ref_frequency m);
*/

#endif
