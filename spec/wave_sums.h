/* Lemma D.5 of Subedi and Tewari, on a grid of d axes. Proved in proofs/wave_sums.c. */
#ifndef SPEC_WAVE_SUMS_H
#define SPEC_WAVE_SUMS_H

#include "points.h"

/*@ // sum_{x < n} exp(2 pi i (start + <m,x>))
    logic real wave_sum_re(ref_grid g, ref_frequency m, integer d, real start, integer n) = n <= 0 ? 0.0 :
      wave_sum_re(g, m, d, start, n - 1) + cos_turns(start + phase_of(g, m, n - 1, d));
    logic real wave_sum_im(ref_grid g, ref_frequency m, integer d, real start, integer n) = n <= 0 ? 0.0 :
      wave_sum_im(g, m, d, start, n - 1) + sin_turns(start + phase_of(g, m, n - 1, d));

    // Each extent divides its component of m, so the wave is the same at every point.
    predicate looks_constant(ref_grid g, ref_frequency m, integer d) = d <= 0 ? \true :
      looks_constant(g, m, d - 1) && m.along[d - 1] % g.extent[d - 1] == 0;
*/

/*@ ghost
  /@ requires grid: valid_grid(g) && 0 <= d <= g.axes;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures aligned: looks_constant(g, m, d) ==>
       wave_sum_re(g, m, d, start, points_of(g, d)) == points_of(g, d) * cos_turns(start + phase_of(g, m, 0, d)) &&
       wave_sum_im(g, m, d, start, points_of(g, d)) == points_of(g, d) * sin_turns(start + phase_of(g, m, 0, d));
     ensures cancelled: !looks_constant(g, m, d) ==>
       wave_sum_re(g, m, d, start, points_of(g, d)) == 0 && wave_sum_im(g, m, d, start, points_of(g, d)) == 0; @/
  void lemma_wave_sum(ref_grid g, ref_frequency m, int d, double start);
*/

#endif
