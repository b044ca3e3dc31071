/* When a solver's matrix is close enough to optimal. No channel's units matter, and each input's tolerance rests on
   its own noise alone. spec/nearly_least_loss.h says what that guarantees. */
#ifndef SPEC_ACCEPTED_MATRICES_H
#define SPEC_ACCEPTED_MATRICES_H

#include "optimality.h"

/*@ logic real output_power{L}(ref_channels c, ref_settings s, integer o) = moment_re(c.power[o], s.bias);
    logic real total_power{L}(ref_channels c, ref_settings s, integer n) =
      n <= 0 ? 0.0 : total_power(c, s, n - 1) + output_power(c, s, n - 1);

    // The share of an input's power that is taken for noise. The floor is 1e-13, for the rounding of the sums.
    logic real noise_share{L}(ref_channels c, ref_settings s, integer j) =
      \max(0x1.c25c268497682p-44, c.threshold[j] / input_power(c, s, j));

    logic real over_noise(real re, real im, real power, real share) = square(re, im) / power / share;

    // Leaving out the directions that noise explains makes a row's misfit up to its output's power.
    logic real entry_misfit{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer o, integer j) =
      input_power(c, s, j) > c.threshold[j]
        ? over_noise(gradient_re(c, s, a, price, o, j), gradient_im(c, s, a, price, o, j),
                     input_power(c, s, j), noise_share(c, s, j))
        : 0.0;
    logic real row_misfit{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer o, integer n) =
      n <= 0 ? 0.0 : row_misfit(c, s, a, price, o, n - 1) + entry_misfit(c, s, a, price, o, n - 1);

    predicate accepted_row{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer o) =
      row_misfit(c, s, a, price, o, c.inputs) <= 1.5 * output_power(c, s, o) &&
      \forall integer j; 0 <= j < c.inputs ==> admissible_entry(c, s, a, o, j);

    // A price needs the matrix on the rim: what it saves by stopping short must be next to nothing.
    predicate accepted_size(real norm2, ref_settings s, real price, real power) =
      s.bounded != 0 ? price >= 0 && norm2 <= (1 + 0x1p-32) * (s.bound * s.bound) &&
                       price * (s.bound * s.bound - norm2) <= 0x1p-40 * power
                     : price == 0;

    predicate accepted{L}(ref_channels c, ref_settings s, ref_complex *a, real price) =
      (\forall integer o; 0 <= o < c.outputs ==> accepted_row(c, s, a, price, o)) &&
      accepted_size(frobenius2(a, entries(c)), s, price, total_power(c, s, c.outputs));
*/

#endif
