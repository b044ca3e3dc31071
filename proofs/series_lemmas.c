#include "series_lemmas.h"

/*@ ghost
  void lemma_next_of_series(ref_grid g, const ref_frequency *modes, const ref_complex *c, int x, int k) {}

  void lemma_coefficient_sums(ref_grid g, ref_frequency m, const double *u, int size)
  {
      /@ assert points: (real)size >= 1; @/
  }
*/
