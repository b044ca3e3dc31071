/* A sampled Fourier mode shows up, whole, at each of its aliases and nowhere else. Proved in proofs/aliasing.c. */
#ifndef SPEC_ALIASING_H
#define SPEC_ALIASING_H

#include "coefficients.h"
#include "wave_sums.h"

/*@ // c_m of the complex field cosines + i sines.
    logic real sampled_re{L}(ref_grid g, ref_frequency m, ref_wave u) =
      coefficient_re(g, m, u.cosines) - coefficient_im(g, m, u.sines);
    logic real sampled_im{L}(ref_grid g, ref_frequency m, ref_wave u) =
      coefficient_im(g, m, u.cosines) + coefficient_re(g, m, u.sines);

    predicate is_gap(ref_grid g, ref_frequency gap, ref_frequency l, ref_frequency m) =
      \forall integer a; 0 <= a < g.axes ==> gap.along[a] == l.along[a] - m.along[a];
*/

/* For u(x) = exp(2 pi i <l,x>): c_m(u) = w_m exp(2 pi i <l - m, first point>) if each extent divides its component
 * of l - m, and 0 otherwise. Without offsets the first point is the origin, so c_m(u) = w_m. */
/*@ ghost
  /@ requires mode: valid_grid(g) && tabulates(u, g, l) && is_gap(g, gap, l, m);
     terminates \true;
     assigns \nothing;
     ensures alias: looks_constant(g, gap, g.axes) ==>
       sampled_re(g, m, u) == weight(g, m) * cos_turns(phase(g, gap, 0)) &&
       sampled_im(g, m, u) == weight(g, m) * sin_turns(phase(g, gap, 0));
     ensures elsewhere: !looks_constant(g, gap, g.axes) ==> sampled_re(g, m, u) == 0 && sampled_im(g, m, u) == 0; @/
  void lemma_aliasing(ref_grid g, ref_frequency l, ref_frequency m, ref_frequency gap, ref_wave u);
*/

#endif
