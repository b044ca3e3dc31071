/* The cost has a part that the multiplier alone decides, and a part that a bias can remove. */
#include "least_cost.h"

/*@ logic real multiplier_cost(ref_complex z, ref_moments gram, ref_moments cross, ref_settings s) =
      quadratic(moment_re(gram, s.bias) + gram.count * s.ridge, moment_re(cross, s.bias), moment_im(cross, s.bias),
                z.re, z.im);
    logic real mean_error(ref_complex z, ref_complex b, ref_moments cross) =
      square(times_re(z.re, z.im, cross.mean_y.re, cross.mean_y.im) + b.re - cross.mean_x.re,
             times_im(z.re, z.im, cross.mean_y.re, cross.mean_y.im) + b.im - cross.mean_x.im);
    logic real bias_cost(ref_complex z, ref_complex b, ref_moments cross, ref_settings s) =
      s.bias != 0 ? cross.count * (mean_error(z, b, cross) - modulus2(cross.mean_x)) : 0.0;
*/

/*@ ghost
  /@ requires inputs: same_inputs(gram, cross, s);
     requires bias: s.bias != 0 || is_zero(b);
     terminates \true;
     assigns \nothing;
     ensures parts: cost(z, b, gram, cross, s) == multiplier_cost(z, gram, cross, s) + bias_cost(z, b, cross, s); @/
  static void lemma_separate(ref_complex z, ref_complex b, ref_moments gram, ref_moments cross, ref_settings s)
  {
      /@ assert with_bias: s.bias != 0 ==>
           cost(z, b, gram, cross, s) == multiplier_cost(z, gram, cross, s) + bias_cost(z, b, cross, s); @/
      /@ assert without: s.bias == 0 ==> cost(z, b, gram, cross, s) == multiplier_cost(z, gram, cross, s); @/
  }

  // Ghost code cannot call ref_moment, or pass a logic term as an argument.
  /@ terminates \true;
     assigns \nothing;
     ensures value: \result.re == moment_re(m, centred) && \result.im == moment_im(m, centred); @/
  static ref_complex moment_value(ref_moments m, bool centred)
  {
      double n = centred ? 0 : m.count;
      return (ref_complex){m.comoment.re + n * (m.mean_x.re * m.mean_y.re + m.mean_x.im * m.mean_y.im),
                           m.comoment.im + n * (m.mean_x.im * m.mean_y.re - m.mean_x.re * m.mean_y.im)};
  }

  /@ requires problem: valid_settings(s) && gram.count >= 0 && threshold >= 0;
     requires fit: best_multiplier(z, gram, cross, threshold, s);
     requires rival: within_bound(modulus2(rival), s) && (excited(gram, threshold, s) || is_zero(rival));
     terminates \true;
     assigns \nothing;
     ensures inside: within_bound(modulus2(z), s);
     ensures least: multiplier_cost(z, gram, cross, s) <= multiplier_cost(rival, gram, cross, s); @/
  static void lemma_least_multiplier(ref_complex z, ref_complex rival, ref_moments gram, ref_moments cross,
                                     double threshold, ref_settings s)
  {
      double power = moment_value(gram, s.bias).re;
      ref_complex product = moment_value(cross, s.bias);
      if (power > threshold)
          lemma_least_on_disc(power + gram.count * s.ridge, product.re, product.im, s, z, rival);
  }

  /@ requires bias: cross.count >= 0 && best_bias(b, z, cross, s);
     terminates \true;
     assigns \nothing;
     ensures least: bias_cost(z, b, cross, s) <= bias_cost(rival_z, rival_b, cross, s); @/
  static void lemma_least_bias(ref_complex z, ref_complex b, ref_complex rival_z, ref_complex rival_b,
                               ref_moments cross, ref_settings s)
  {
      /@ assert rival: cross.count * mean_error(rival_z, rival_b, cross) >= 0; @/
      /@ assert best: s.bias != 0 ==> mean_error(z, b, cross) == 0; @/
  }

  void lemma_least_cost(ref_complex z, ref_complex b, ref_complex rival_z, ref_complex rival_b, ref_moments gram,
                        ref_moments cross, double threshold, ref_settings s)
  {
      lemma_least_multiplier(z, rival_z, gram, cross, threshold, s);
      lemma_least_bias(z, b, rival_z, rival_b, cross, s);
      lemma_separate(z, b, gram, cross, s);
      lemma_separate(rival_z, rival_b, gram, cross, s);
  }
*/
