/* One step of each sum over a grid, and the phase of a difference of modes. Proved in proofs/wave_lemmas.c. */
#ifndef PROOFS_WAVE_LEMMAS_H
#define PROOFS_WAVE_LEMMAS_H

#include "aliasing.h"
#include "roots_of_unity.h"

/*@ ghost
  /@ requires point: x >= 0;
     terminates \true;
     assigns \nothing;
     ensures cos: against_cos(g, m, u, x + 1) == against_cos(g, m, u, x) + times_cos(u[x], phase(g, m, x));
     ensures sin: against_sin(g, m, u, x + 1) == against_sin(g, m, u, x) + times_sin(u[x], phase(g, m, x)); @/
  void lemma_next_value(ref_grid g, ref_frequency m, const double *u, int x);

  /@ requires term: j >= 0 && at == start + j * step;
     terminates \true;
     assigns \nothing;
     ensures re: circle_sum_re(start, step, j + 1) == circle_sum_re(start, step, j) + cos_turns(at);
     ensures im: circle_sum_im(start, step, j + 1) == circle_sum_im(start, step, j) + sin_turns(at); @/
  void lemma_next_root(double start, double step, int j, double at);

  /@ terminates \true;
     assigns \nothing;
     ensures empty: wave_sum_re(g, m, d, start, 0) == 0 && wave_sum_im(g, m, d, start, 0) == 0; @/
  void lemma_no_points(ref_grid g, ref_frequency m, int d, double start);

  /@ requires term: x >= 0 && at == start + phase_of(g, m, x, d);
     terminates \true;
     assigns \nothing;
     ensures re: wave_sum_re(g, m, d, start, x + 1) == wave_sum_re(g, m, d, start, x) + cos_turns(at);
     ensures im: wave_sum_im(g, m, d, start, x + 1) == wave_sum_im(g, m, d, start, x) + sin_turns(at); @/
  void lemma_next_point(ref_grid g, ref_frequency m, int d, double start, int x, double at);

  /@ requires gap: valid_grid(g) && is_gap(g, gap, l, m) && 0 <= d <= g.axes && x >= 0;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures sum: phase_of(g, l, x, d) == phase_of(g, gap, x, d) + phase_of(g, m, x, d); @/
  void lemma_phases_add(ref_grid g, ref_frequency l, ref_frequency m, ref_frequency gap, int x, int d);
*/

#endif
