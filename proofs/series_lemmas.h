/* One term of a series, and a coefficient without its division. Proved in proofs/series_lemmas.c. */
#ifndef PROOFS_SERIES_LEMMAS_H
#define PROOFS_SERIES_LEMMAS_H

#include "coefficients.h"
#include "series.h"

/*@ ghost
  /@ requires term: k >= 0;
     terminates \true;
     assigns \nothing;
     ensures next: series(g, modes, c, x, k + 1) == series(g, modes, c, x, k) +
       times_re(c[k].re, c[k].im, cos_turns(phase(g, modes[k], x)), sin_turns(phase(g, modes[k], x))); @/
  void lemma_next_of_series(ref_grid g, const ref_frequency *modes, const ref_complex *c, int x, int k);

  /@ requires points: size == points(g) >= 1;
     terminates \true;
     assigns \nothing;
     ensures re: size * coefficient_re(g, m, u) == weight(g, m) * against_cos(g, m, u, size);
     ensures im: size * coefficient_im(g, m, u) == -weight(g, m) * against_sin(g, m, u, size); @/
  void lemma_coefficient_sums(ref_grid g, ref_frequency m, const double *u, int size);
*/

#endif
