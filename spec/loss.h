/* The loss that the estimator minimises, for one channel on each side. v[m][i] and w[m][i] are the
   coefficients on mode m of the input and output of sample i. */
#ifndef SPEC_LOSS_H
#define SPEC_LOSS_H

#include "mode_fit.h"

/*@ // |z v + b - w|^2
    logic real squared_error(ref_complex z, ref_complex b, real v_re, real v_im, real w_re, real w_im) =
      square(times_re(z.re, z.im, v_re, v_im) + b.re - w_re, times_im(z.re, z.im, v_re, v_im) + b.im - w_im);

    logic real squared_errors{L}(ref_mode_fit f, ref_complex *v, ref_complex *w, integer n) = n <= 0 ? 0.0 :
      squared_errors(f, v, w, n - 1) +
      squared_error(f.multiplier, f.bias, v[n - 1].re, v[n - 1].im, w[n - 1].re, w[n - 1].im);

    logic real mode_loss{L}(ref_mode_fit f, ref_complex *v, ref_complex *w, integer n, ref_settings s) =
      squared_errors(f, v, w, n) / n + s.ridge * modulus2(f.multiplier);

    logic real loss{L}(ref_mode_fit *fits, ref_complex **v, ref_complex **w, integer n, ref_settings s,
                       integer modes) = modes <= 0 ? 0.0 :
      loss(fits, v, w, n, s, modes - 1) + mode_loss(fits[modes - 1], v[modes - 1], w[modes - 1], n, s);

    // The fits that compete: within the bound, zero if the mode is unexcited, and with a bias only if asked.
    predicate admissible(ref_mode_fit f, ref_mode m, ref_settings s) =
      within_bound(modulus2(f.multiplier), s) && (excited(m.gram, m.threshold, s) || is_zero(f.multiplier)) &&
      (s.bias != 0 || is_zero(f.bias));

    predicate mode_summarises{L}(ref_mode m, ref_complex *v, ref_complex *w, integer n, ref_settings s) =
      m.threshold >= 0 && summarises(m.gram, v, v, n, s.bias) && summarises(m.cross, w, v, n, s.bias);
*/

#endif
