/* The two halves of the proof that an accepted matrix has nearly the least loss, for one output. */
#ifndef PROOFS_ROW_LEMMAS_H
#define PROOFS_ROW_LEMMAS_H

#include "miss_sums.h"

/*@ // |x + iy|^2 lies above its tangent at a + ib, by a square.
    predicate above_tangent(real a, real b, real x, real y) =
      square(x, y) == square(a, b) + 2 * inner_re(x - a, y - b, a, b) + square(x - a, y - b) &&
      square(x - a, y - b) >= 0;

    predicate first_overlap{L}(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, integer o, integer n) =
      overlap(c, f, g, d, o, 0, n) ==
        inner_re(g.bias[o].re - f.bias[o].re, g.bias[o].im - f.bias[o].im,
                 drift_re(c, f, d, o, c.inputs, n), drift_im(c, f, d, o, c.inputs, n));

    predicate next_overlap{L}(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, integer o, integer k,
                              integer n) =
      overlap(c, f, g, d, o, k + 1, n) == overlap(c, f, g, d, o, k, n) +
        inner_re(g.multiplier[cell(c, o, k)].re - f.multiplier[cell(c, o, k)].re,
                 g.multiplier[cell(c, o, k)].im - f.multiplier[cell(c, o, k)].im,
                 tilt_re(c, f, d, o, k, c.inputs, n), tilt_im(c, f, d, o, k, c.inputs, n));
*/

/*@ ghost
  // The statistics give the gradient of the errors on the samples. Proved in proofs/row_gradient.c.
  /@ requires places: readable_samples(c, d) && o < c.outputs && j < c.inputs;
     requires samples: channels_summarise(c, s, d);
     requires bias: right_bias(c, s, f.multiplier, f.bias, o);
     terminates \true;
     assigns \nothing;
     ensures drift: s.bias != 0 ==>
       drift_re(c, f, d, o, c.inputs, d.count) == 0 && drift_im(c, f, d, o, c.inputs, d.count) == 0;
     ensures re: tilt_re(c, f, d, o, j, c.inputs, d.count) ==
       by_gram_re(c, s, f.multiplier, o, j, c.inputs) - moment_re(c.cross[cell(c, o, j)], s.bias);
     ensures im: tilt_im(c, f, d, o, j, c.inputs, d.count) ==
       by_gram_im(c, s, f.multiplier, o, j, c.inputs) - moment_im(c.cross[cell(c, o, j)], s.bias); @/
  void lemma_row_gradient(ref_channels c, ref_settings s, matrix_fit f, mode_samples d, size_t o, size_t j);

  // The errors lie above their tangent, whose slope is that gradient. Proved in proofs/convexity.c.
  /@ requires count: d.count >= 0;
     terminates \true;
     assigns \nothing;
     ensures tangent: row_errors(c, g, d, o, d.count) >=
       row_errors(c, f, d, o, d.count) + 2 * overlap(c, f, g, d, o, c.inputs, d.count); @/
  void lemma_convex(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, size_t o);

  /@ requires count: d.count >= 0;
     terminates \true;
     assigns \nothing;
     ensures slope: first_overlap(c, f, g, d, o, d.count); @/
  void lemma_first_overlap(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, size_t o);

  /@ requires places: d.count >= 0 && k < c.inputs;
     terminates \true;
     assigns \nothing;
     ensures slope: next_overlap(c, f, g, d, o, k, d.count); @/
  void lemma_next_overlap(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, size_t o, size_t k);
*/

#endif
