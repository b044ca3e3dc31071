/* The loss on one mode with several channels. */
#ifndef SPEC_MATRIX_LOSS_H
#define SPEC_MATRIX_LOSS_H

#include "optimality.h"

/* v[j][i] and w[o][i] are the coefficients of input j and output o of sample i. */
typedef struct {
    ref_complex **v, **w;
    long count;
} mode_samples;

typedef struct {
    ref_complex *multiplier, *bias;
} matrix_fit;

/*@ // Output o of sample i, as predicted from the first k inputs, less its true value.
    logic real miss_re{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer i, integer k) =
      k <= 0 ? f.bias[o].re - d.w[o][i].re : miss_re(c, f, d, o, i, k - 1) +
        times_re(f.multiplier[cell(c, o, k - 1)].re, f.multiplier[cell(c, o, k - 1)].im,
                 d.v[k - 1][i].re, d.v[k - 1][i].im);
    logic real miss_im{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer i, integer k) =
      k <= 0 ? f.bias[o].im - d.w[o][i].im : miss_im(c, f, d, o, i, k - 1) +
        times_im(f.multiplier[cell(c, o, k - 1)].re, f.multiplier[cell(c, o, k - 1)].im,
                 d.v[k - 1][i].re, d.v[k - 1][i].im);

    logic real row_errors{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer n) =
      n <= 0 ? 0.0 : row_errors(c, f, d, o, n - 1) +
        square(miss_re(c, f, d, o, n - 1, c.inputs), miss_im(c, f, d, o, n - 1, c.inputs));

    logic real matrix_errors{L}(ref_channels c, matrix_fit f, mode_samples d, integer rows) =
      rows <= 0 ? 0.0 : matrix_errors(c, f, d, rows - 1) + row_errors(c, f, d, rows - 1, d.count);

    logic real matrix_loss{L}(ref_channels c, ref_settings s, matrix_fit f, mode_samples d) =
      matrix_errors(c, f, d, c.outputs) / d.count + s.ridge * frobenius2(f.multiplier, entries(c));

    // The fits that compete: within the bound, zero on unexcited inputs, and with a bias only if asked.
    predicate admissible_matrix{L}(ref_channels c, ref_settings s, matrix_fit f) =
      within_bound(frobenius2(f.multiplier, entries(c)), s) &&
      (\forall integer o, j; 0 <= o < c.outputs && 0 <= j < c.inputs ==> admissible_entry(c, s, f.multiplier, o, j)) &&
      (\forall integer o; 0 <= o < c.outputs ==> s.bias != 0 || (f.bias[o].re == 0 && f.bias[o].im == 0));

    predicate readable_samples{L}(ref_channels c, mode_samples d) =
      d.count >= 1 && \valid_read(d.v + (0 .. c.inputs - 1)) && \valid_read(d.w + (0 .. c.outputs - 1));

    predicate channels_summarise{L}(ref_channels c, ref_settings s, mode_samples d) =
      (\forall integer k, j; 0 <= k < c.inputs && 0 <= j < c.inputs ==>
         summarises(c.gram[cell(c, k, j)], d.v[k], d.v[j], d.count, s.bias)) &&
      (\forall integer o, j; 0 <= o < c.outputs && 0 <= j < c.inputs ==>
         summarises(c.cross[cell(c, o, j)], d.w[o], d.v[j], d.count, s.bias)) &&
      (\forall integer o; 0 <= o < c.outputs ==> summarises(c.power[o], d.w[o], d.w[o], d.count, s.bias));
*/

#endif
