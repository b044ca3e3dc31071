/* With several channels, an accepted matrix has nearly the least loss. Proved in proofs/nearly_least_loss.c. */
#ifndef SPEC_NEARLY_LEAST_LOSS_H
#define SPEC_NEARLY_LEAST_LOSS_H

#include "accepted_matrices.h"
#include "matrix_loss.h"

/*@ // The power of the inputs' noise, after passing through the difference between two matrices.
    logic real entry_noise{L}(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, integer o, integer j) =
      \let a = f.multiplier + cell(c, o, j); \let b = g.multiplier + cell(c, o, j);
      input_power(c, s, j) > c.threshold[j]
        ? noise_share(c, s, j) * input_power(c, s, j) * square(b->re - a->re, b->im - a->im) : 0.0;
    logic real row_noise{L}(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, integer o, integer n) =
      n <= 0 ? 0.0 : row_noise(c, s, f, g, o, n - 1) + entry_noise(c, s, f, g, o, n - 1);
    logic real noise_between{L}(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, integer n) =
      n <= 0 ? 0.0 : noise_between(c, s, f, g, n - 1) + row_noise(c, s, f, g, n - 1, c.inputs);

    // At the best t, this is 2 sqrt(misfit * noise).
    logic real slack(real misfit, real noise, real t) = misfit / t + t * noise;
*/

/*@ ghost
  // f is accepted, g is any rival, and t is any positive number.
  /@ requires problem: readable_samples(c, d) && c.inputs >= 1 && valid_settings(s) && valid_thresholds(c) && t > 0;
     requires samples: channels_summarise(c, s, d);
     requires answer: accepted(c, s, f.multiplier, price) && best_biases(c, s, f.multiplier, f.bias);
     requires rival: admissible_matrix(c, s, g);
     terminates \true;
     assigns \nothing;
     ensures nearly_least: \let power = total_power(c, s, c.outputs);
       matrix_loss(c, s, f, d) <= matrix_loss(c, s, g, d) +
         (slack(1.5 * power, noise_between(c, s, f, g, c.outputs), t) + 0x1p-40 * \abs(power)) / d.count; @/
  void theorem_nearly_least_loss(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d,
                                 double price, double t);
*/

#endif
