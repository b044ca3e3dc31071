/* The main theorem: no admissible multiplier predicts the samples better, on their grid, than the one that ref_fit
 * gives. Proved in proofs/least_error.c. */
#ifndef SPEC_LEAST_ERROR_H
#define SPEC_LEAST_ERROR_H

#include "gathered.h"
#include "grid_error.h"

#include "fitted.h"

/*@ // The sum of |lambda_m|^2 over the first k modes and their opposites.
    logic real size_of(ref_problem p, ref_model f, integer k) =
      k <= 0 ? 0.0 : size_of(p, f, k - 1) + share(k - 1) * modulus2(factor_of(p, f, k - 1, 0, 0));

    // The mean squared error of ref_predict's fields, over n samples and all their points, plus the ridge's penalty.
    logic real grid_loss{L}(ref_problem p, ref_model f, ref_samples d, integer n, ref_settings settings) =
      field_errors(p, f, d, 0, p.mode_count, n) / n + settings.ridge * size_of(p, f, p.mode_count);

    predicate admissible_on{L}(ref_problem p, ref_model f, ref_statistics s, ref_noise noise, ref_settings settings,
                               integer k) =
      admissible(factor_of(p, f, k, 0, 0), bias_of(p, f, k, 0), s.pairs[3 * k], threshold_of(s.energies[0], noise, k),
                 settings);
    predicate admissible_model{L}(ref_problem p, ref_model f, ref_statistics s, ref_noise noise,
                                  ref_settings settings) =
      real_on_mean(p, f, 0) && \forall integer k; 0 <= k < p.mode_count ==> admissible_on(p, f, s, noise, settings, k);
*/

/*@ ghost
  // `statistics` and `closed_form` are what ref_fit ensures, and `model` is what ref_predict requires.
  /@ requires problem: resolved(p) && one_channel(p) && room_for_statistics(s, p) && n >= 1;
     requires settings: valid_settings(settings) && noise.points >= 1;
     requires statistics: gathered(s, p, d, n);
     requires closed_form: fitted(multiplier, bias, s.pairs, s.energies[0], noise, settings, p.mode_count);
     requires model: holds_model(multiplier, bias, p, f);
     requires rival: admissible_model(p, rival, s, noise, settings);
     terminates \true;
     assigns \nothing;
     ensures admissible: admissible_model(p, f, s, noise, settings);
     ensures least: grid_loss(p, f, d, n, settings) <= grid_loss(p, rival, d, n, settings); @/
  void theorem_least_error(ref_problem p, ref_settings settings, ref_noise noise, ref_samples d, int n,
                           ref_statistics s, const ref_complex *multiplier, const ref_complex *bias, ref_model f,
                           ref_model rival);
*/

#endif
