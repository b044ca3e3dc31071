/* On one mode, in any basis, the closed form has the least loss on the coefficients. v[i] and w[i] are those of the
 * input and the output of sample i. Proved in proofs/least_loss.c. */
#ifndef SPEC_LEAST_LOSS_H
#define SPEC_LEAST_LOSS_H

#include "mode_fit.h"

/*@ // |z v + b - w|^2
    logic real squared_error(ref_complex z, ref_complex b, real v_re, real v_im, real w_re, real w_im) =
      square(times_re(z.re, z.im, v_re, v_im) + b.re - w_re, times_im(z.re, z.im, v_re, v_im) + b.im - w_im);

    logic real squared_errors{L}(ref_mode_fit f, ref_complex *v, ref_complex *w, integer n) = n <= 0 ? 0.0 :
      squared_errors(f, v, w, n - 1) +
      squared_error(f.multiplier, f.bias, v[n - 1].re, v[n - 1].im, w[n - 1].re, w[n - 1].im);

    logic real mode_loss{L}(ref_mode_fit f, ref_complex *v, ref_complex *w, integer n, ref_settings s) =
      squared_errors(f, v, w, n) / n + s.ridge * modulus2(f.multiplier);
*/

/*@ ghost
  // `closed_form` is what ref_solve_mode ensures.
  /@ requires problem: n >= 1 && valid_settings(s) && threshold >= 0;
     requires samples: summarises(gram, v, v, n, s.bias) && summarises(cross, w, v, n, s.bias);
     requires closed_form: solves(f.multiplier, f.bias, gram, cross, threshold, s);
     requires rival: admissible(rival.multiplier, rival.bias, gram, threshold, s);
     terminates \true;
     assigns \nothing;
     ensures admissible: admissible(f.multiplier, f.bias, gram, threshold, s);
     ensures least: mode_loss(f, v, w, n, s) <= mode_loss(rival, v, w, n, s); @/
  void theorem_least_loss(ref_mode_fit f, ref_mode_fit rival, ref_moments gram, ref_moments cross, double threshold,
                          ref_settings s, const ref_complex *v, const ref_complex *w, long n);
*/

#endif
