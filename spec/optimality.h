/* The gradient of the loss, and the best bias, for one mode with several channels.
   `a` is the multiplier matrix, and `price` the Lagrange multiplier of the bound on its Frobenius norm. */
#ifndef SPEC_OPTIMALITY_H
#define SPEC_OPTIMALITY_H

#include <stdint.h>

#include "mode_fit.h"

/*@ logic integer entries(ref_channels c) = c.outputs * c.inputs;
    logic integer cell(ref_channels c, integer row, integer column) = row * c.inputs + column;

    predicate valid_thresholds{L}(ref_channels c) = \forall integer j; 0 <= j < c.inputs ==> c.threshold[j] >= 0;

    predicate valid_channels{L}(ref_channels c) =
      c.inputs >= 1 && c.outputs >= 1 && c.inputs * c.inputs <= SIZE_MAX && entries(c) <= SIZE_MAX &&
      \valid_read(c.gram + (0 .. c.inputs * c.inputs - 1)) && \valid_read(c.cross + (0 .. entries(c) - 1)) &&
      \valid_read(c.power + (0 .. c.outputs - 1)) && \valid_read(c.threshold + (0 .. c.inputs - 1)) &&
      valid_thresholds(c);

    predicate valid_matrix{L}(ref_channels c, ref_complex *a) = \valid_read(a + (0 .. entries(c) - 1));

    logic real input_power{L}(ref_channels c, ref_settings s, integer j) =
      moment_re(c.gram[cell(c, j, j)], s.bias);

    predicate excites{L}(ref_channels c, ref_settings s, integer j) = input_power(c, s, j) > c.threshold[j];

    logic real frobenius2{L}(ref_complex *a, integer n) =
      n <= 0 ? 0.0 : frobenius2(a, n - 1) + square(a[n - 1].re, a[n - 1].im);

    // The first k terms of entry (o, j) of the product of a and the Gram matrix.
    logic real by_gram_re{L}(ref_channels c, ref_settings s, ref_complex *a, integer o, integer j, integer k) =
      k <= 0 ? 0.0 : by_gram_re(c, s, a, o, j, k - 1) +
        times_re(a[cell(c, o, k - 1)].re, a[cell(c, o, k - 1)].im,
                 moment_re(c.gram[cell(c, k - 1, j)], s.bias),
                 moment_im(c.gram[cell(c, k - 1, j)], s.bias));
    logic real by_gram_im{L}(ref_channels c, ref_settings s, ref_complex *a, integer o, integer j, integer k) =
      k <= 0 ? 0.0 : by_gram_im(c, s, a, o, j, k - 1) +
        times_im(a[cell(c, o, k - 1)].re, a[cell(c, o, k - 1)].im,
                 moment_re(c.gram[cell(c, k - 1, j)], s.bias),
                 moment_im(c.gram[cell(c, k - 1, j)], s.bias));

    // Entry (o, j) of a (gram + (n ridge + price) I) - cross.
    logic real gradient_re{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer o, integer j) =
      by_gram_re(c, s, a, o, j, c.inputs) - moment_re(c.cross[cell(c, o, j)], s.bias) +
      (count_of(c.power[o]) * s.ridge + price) * a[cell(c, o, j)].re;
    logic real gradient_im{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer o, integer j) =
      by_gram_im(c, s, a, o, j, c.inputs) - moment_im(c.cross[cell(c, o, j)], s.bias) +
      (count_of(c.power[o]) * s.ridge + price) * a[cell(c, o, j)].im;

    // The first k terms of entry o of the product of a and the mean input.
    logic real by_mean_re{L}(ref_channels c, ref_complex *a, integer o, integer k) =
      k <= 0 ? 0.0 : by_mean_re(c, a, o, k - 1) +
        times_re(a[cell(c, o, k - 1)].re, a[cell(c, o, k - 1)].im,
                 mean_y_re(c.cross[cell(c, o, k - 1)]), mean_y_im(c.cross[cell(c, o, k - 1)]));
    logic real by_mean_im{L}(ref_channels c, ref_complex *a, integer o, integer k) =
      k <= 0 ? 0.0 : by_mean_im(c, a, o, k - 1) +
        times_im(a[cell(c, o, k - 1)].re, a[cell(c, o, k - 1)].im,
                 mean_y_re(c.cross[cell(c, o, k - 1)]), mean_y_im(c.cross[cell(c, o, k - 1)]));

    logic real row_bias_re{L}(ref_channels c, ref_settings s, ref_complex *a, integer o) =
      s.bias != 0 ? mean_x_re(c.power[o]) - by_mean_re(c, a, o, c.inputs) : 0.0;
    logic real row_bias_im{L}(ref_channels c, ref_settings s, ref_complex *a, integer o) =
      s.bias != 0 ? mean_x_im(c.power[o]) - by_mean_im(c, a, o, c.inputs) : 0.0;

    predicate admissible_entry{L}(ref_channels c, ref_settings s, ref_complex *a, integer o, integer j) =
      excites(c, s, j) || (a[cell(c, o, j)].re == 0 && a[cell(c, o, j)].im == 0);

    predicate right_bias{L}(ref_channels c, ref_settings s, ref_complex *a, ref_complex *bias, integer o) =
      bias[o].re == row_bias_re(c, s, a, o) && bias[o].im == row_bias_im(c, s, a, o);
    predicate best_biases{L}(ref_channels c, ref_settings s, ref_complex *a, ref_complex *bias) =
      \forall integer o; 0 <= o < c.outputs ==> right_bias(c, s, a, bias, o);
*/

#endif
