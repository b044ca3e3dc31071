/* The closed form of the estimator, for one channel on each side. spec/least_error.h says what it minimises. */
#ifndef SPEC_MODE_FIT_H
#define SPEC_MODE_FIT_H

#include "statistics.h"

/*@ predicate valid_settings(ref_settings s) = s.ridge >= 0 && (s.bounded != 0 ==> s.bound > 0);

    predicate excited(ref_moments gram, real threshold, ref_settings s) =
      moment_re(gram, s.bias) > threshold;

    predicate within_bound(real norm2, ref_settings s) = s.bounded != 0 ==> norm2 <= s.bound * s.bound;

    // z is re + i im, scaled back to the bound if it exceeds it.
    predicate clipped(ref_complex z, real re, real im, ref_settings s) =
      within_bound(square(re, im), s)
        ? z.re == re && z.im == im
        : z.re == re * (s.bound / \sqrt(square(re, im))) && z.im == im * (s.bound / \sqrt(square(re, im)));

    predicate clipped_quotient(ref_complex z, real b_re, real b_im, real a, ref_settings s) =
      clipped(z, b_re / a, b_im / a, s);

    predicate best_multiplier(ref_complex z, ref_moments gram, ref_moments cross, real threshold, ref_settings s) =
      excited(gram, threshold, s)
        ? clipped_quotient(z, moment_re(cross, s.bias), moment_im(cross, s.bias),
                           moment_re(gram, s.bias) + gram.count * s.ridge, s)
        : is_zero(z);

    // The bias takes the mean input to the mean output.
    predicate best_bias(ref_complex b, ref_complex z, ref_moments cross, ref_settings s) =
      s.bias != 0
        ? b.re == cross.mean_x.re - times_re(z.re, z.im, cross.mean_y.re, cross.mean_y.im) &&
          b.im == cross.mean_x.im - times_im(z.re, z.im, cross.mean_y.re, cross.mean_y.im)
        : is_zero(b);

    predicate solves(ref_complex z, ref_complex b, ref_moments gram, ref_moments cross, real threshold,
                     ref_settings s) =
      best_multiplier(z, gram, cross, threshold, s) && best_bias(b, z, cross, s);

    // The fits that compete: within the bound, zero if the mode is unexcited, and with a bias only if asked.
    predicate admissible(ref_complex z, ref_complex b, ref_moments gram, real threshold, ref_settings s) =
      within_bound(modulus2(z), s) && (excited(gram, threshold, s) || is_zero(z)) && (s.bias != 0 || is_zero(b));
*/

#endif
