#include "estimator_types.h"

#include "sample_lemmas.h"

/*@ ghost
  void lemma_no_samples(const ref_complex *x, const ref_complex *y) {}
  void lemma_next_sample(const ref_complex *x, const ref_complex *y, long i) {}
*/
