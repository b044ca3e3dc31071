/* The size of a quotient, and the least point of a quadratic on a disc. Proved in proofs/disc_lemmas.c. */
#ifndef PROOFS_DISC_LEMMAS_H
#define PROOFS_DISC_LEMMAS_H

#include "mode_fit.h"

/*@ // a |z|^2 - 2 Re(conj(z) b)
    logic real quadratic(real a, real b_re, real b_im, real re, real im) =
      a * square(re, im) - 2 * inner_re(re, im, b_re, b_im); */

/*@ ghost
  /@ requires size: a > 0 && size >= 0 && size * size == square(b.re, b.im) && valid_settings(s);
     terminates \true;
     assigns \nothing;
     ensures root: \sqrt(square(b.re / a, b.im / a)) == size / a;
     ensures within: within_bound(square(b.re / a, b.im / a), s) <==> s.bounded == 0 || size <= s.bound * a; @/
  void lemma_size_of_quotient(ref_complex b, double size, double a, ref_settings s);

  /@ requires problem: a > 0 && valid_settings(s);
     requires answer: clipped_quotient(z, b_re, b_im, a, s);
     requires rival: within_bound(modulus2(rival), s);
     terminates \true;
     assigns \nothing;
     ensures inside: within_bound(modulus2(z), s);
     ensures least: quadratic(a, b_re, b_im, z.re, z.im) <= quadratic(a, b_re, b_im, rival.re, rival.im); @/
  void lemma_least_on_disc(double a, double b_re, double b_im, ref_settings s, ref_complex z,
                           ref_complex rival);
*/

#endif
