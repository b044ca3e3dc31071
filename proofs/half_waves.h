/* Half of a real wave, against the wave of frequency m, summed over a grid. Proved in proofs/half_waves.c. */
#ifndef PROOFS_HALF_WAVES_H
#define PROOFS_HALF_WAVES_H

#include "alias_sums.h"
#include "wave_sums.h"

/*@ predicate is_half_gap(ref_grid g, ref_frequency gap, ref_frequency m, ref_frequency l, integer side) =
      (side == 1 || side == -1) &&
      \forall integer a; 0 <= a < g.axes ==> gap.along[a] == side * l.along[a] - m.along[a];

    // sum_{x < n} (re + i im) exp(2 pi i <gap,x>) / 2
    logic real half_sum_re(ref_grid g, ref_frequency gap, real re, real im, integer n) =
      times_re(re, im, wave_sum_re(g, gap, g.axes, 0.0, n), wave_sum_im(g, gap, g.axes, 0.0, n)) / 2;
    logic real half_sum_im(ref_grid g, ref_frequency gap, real re, real im, integer n) =
      times_im(re, im, wave_sum_re(g, gap, g.axes, 0.0, n), wave_sum_im(g, gap, g.axes, 0.0, n)) / 2;
*/

/*@ ghost
  /@ requires modes: valid_grid(g) && gaps_fit(g, m, l) && (side == 1 || side == -1);
     terminates \true;
     assigns \nothing;
     ensures gap: is_half_gap(g, \result, m, l, side); @/
  ref_frequency gap_value(ref_grid g, ref_frequency m, ref_frequency l, int side);

  /@ requires gap: valid_grid(g) && is_half_gap(g, gap, m, l, side) && x >= 0;
     terminates \true;
     assigns \nothing;
     ensures re: wave_sum_re(g, gap, g.axes, 0.0, x + 1) == wave_sum_re(g, gap, g.axes, 0.0, x) +
       inner_re(cos_turns(phase(g, l, x)), side * sin_turns(phase(g, l, x)),
                cos_turns(phase(g, m, x)), sin_turns(phase(g, m, x)));
     ensures im: wave_sum_im(g, gap, g.axes, 0.0, x + 1) == wave_sum_im(g, gap, g.axes, 0.0, x) +
       inner_im(cos_turns(phase(g, l, x)), side * sin_turns(phase(g, l, x)),
                cos_turns(phase(g, m, x)), sin_turns(phase(g, m, x))); @/
  void lemma_next_of_gap(ref_grid g, ref_frequency gap, ref_frequency m, ref_frequency l, int side, int x);

  /@ requires gap: valid_grid(g) && is_half_gap(g, gap, m, l, side) && size == points(g);
     terminates \true;
     assigns \nothing;
     ensures re: half_sum_re(g, gap, re, im, size) == size * alias_re(g, m, side, l, re, im);
     ensures im: half_sum_im(g, gap, re, im, size) == size * alias_im(g, m, side, l, re, im); @/
  void lemma_half_sum(ref_grid g, ref_frequency gap, ref_frequency m, ref_frequency l, int side, double re, double im,
                      int size);
*/

#endif
