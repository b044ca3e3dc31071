/* Taking a constant off a field changes only its mean mode. Proved in proofs/mean_removal.c. */
#ifndef PROOFS_MEAN_REMOVAL_H
#define PROOFS_MEAN_REMOVAL_H

#include "coefficients.h"
#include "sums.h"
#include "wave_sums.h"

/*@ predicate centred_terms(ref_terms t, double *field, real mean, double *table) =
      t.a == field && t.a_shift == mean && t.b == table && table != \null && t.b_shift == 0;
*/

/*@ ghost
  /@ requires grid: valid_grid(g) && n == points(g) && weight(g, m) != 0;
     terminates \true;
     assigns \nothing;
     ensures mean_mode: mean_mode(g, m) ==> wave_sum_re(g, m, g.axes, 0, n) == n;
     ensures other_modes: !mean_mode(g, m) ==> wave_sum_re(g, m, g.axes, 0, n) == 0;
     ensures sines: wave_sum_im(g, m, g.axes, 0, n) == 0; @/
  void lemma_kept_wave_sum(ref_grid g, ref_frequency m, int n);

  /@ requires grid: valid_grid(g) && n == points(g) && weight(g, m) != 0;
     requires wave: tabulates(wave, g, m);
     requires terms: centred_terms(even, field, mean, wave.cosines) && centred_terms(odd, field, mean, wave.sines);
     terminates \true;
     assigns \nothing;
     ensures mean_mode: mean_mode(g, m) ==> against_cos(g, m, field, n) == sum_of(even, n) + mean * n;
     ensures other_modes: !mean_mode(g, m) ==> against_cos(g, m, field, n) == sum_of(even, n);
     ensures mean: mean_mode(g, m) ==> against_cos(g, m, field, n) / n == sum_of(even, n) / n + mean;
     ensures sin: against_sin(g, m, field, n) == sum_of(odd, n); @/
  void lemma_mean_removed(ref_grid g, ref_frequency m, int n, const double *field, double mean, ref_wave wave,
                          ref_terms even, ref_terms odd);
*/

#endif
