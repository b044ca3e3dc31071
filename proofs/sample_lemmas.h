/* The sums over samples, unfolded for the prover that ignores recursive definitions.
   Proved in proofs/sample_lemmas.c. */
#ifndef PROOFS_SAMPLE_LEMMAS_H
#define PROOFS_SAMPLE_LEMMAS_H

#include "statistics.h"

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures totals: total_re(x, 0) == 0 && total_im(x, 0) == 0 && total_re(y, 0) == 0 && total_im(y, 0) == 0;
     ensures products: products_re(x, y, 0) == 0 && products_im(x, y, 0) == 0; @/
  void lemma_no_samples(const ref_complex *x, const ref_complex *y);

  /@ requires index: i >= 0;
     terminates \true;
     assigns \nothing;
     ensures count: (real)(i + 1) == (real)i + 1;
     ensures x: total_re(x, i + 1) == total_re(x, i) + x[i].re && total_im(x, i + 1) == total_im(x, i) + x[i].im;
     ensures y: total_re(y, i + 1) == total_re(y, i) + y[i].re && total_im(y, i + 1) == total_im(y, i) + y[i].im;
     ensures re: products_re(x, y, i + 1) == products_re(x, y, i) + inner_re(x[i].re, x[i].im, y[i].re, y[i].im);
     ensures im: products_im(x, y, i + 1) == products_im(x, y, i) + inner_im(x[i].re, x[i].im, y[i].re, y[i].im);
  @/
  void lemma_next_sample(const ref_complex *x, const ref_complex *y, long i);
*/

#endif
