/* How far a matrix is from the optimality conditions, in numbers that no channel's units affect.
   Entry e of a matrix is in row e / inputs and column e % inputs. */
#ifndef SPEC_MISFIT_H
#define SPEC_MISFIT_H

#include "optimality.h"

/*@ logic real inverse_root(real x) = x > 0 ? 1 / \sqrt(x) : 1.0;

    // With this weight, an entry of the gradient is the error's correlation with input j, over the
    // sizes of that input and of output o.
    logic real entry_weight{L}(ref_channels c, ref_settings s, integer o, integer j) =
      input_power(c, s, j) > c.threshold[j]
        ? inverse_root(input_power(c, s, j)) * inverse_root(moment_re(c.power[o], s.bias)) : 0.0;

    logic real weighted_inner(real w, real a, real b, real x, real y) = w * w * inner_re(a, b, x, y);

    // Weighted inner products, over the first n entries, of the gradient g and the matrix a.
    logic real gg_term{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer o, integer j) =
      \let re = gradient_re(c, s, a, price, o, j); \let im = gradient_im(c, s, a, price, o, j);
      weighted_inner(entry_weight(c, s, o, j), re, im, re, im);
    logic real ga_term{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer o, integer j) =
      weighted_inner(entry_weight(c, s, o, j), gradient_re(c, s, a, price, o, j),
                     gradient_im(c, s, a, price, o, j), a[cell(c, o, j)].re, a[cell(c, o, j)].im);
    logic real aa_term{L}(ref_channels c, ref_settings s, ref_complex *a, integer o, integer j) =
      \let re = a[cell(c, o, j)].re; \let im = a[cell(c, o, j)].im;
      weighted_inner(entry_weight(c, s, o, j), re, im, re, im);
    logic real stray_term{L}(ref_channels c, ref_settings s, ref_complex *a, integer o, integer j) =
      input_power(c, s, j) > c.threshold[j] || (a[cell(c, o, j)].re == 0 && a[cell(c, o, j)].im == 0)
        ? 0.0 : 1.0;

    logic real gg_sum{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer n) = n <= 0 ? 0.0 :
      gg_sum(c, s, a, price, n - 1) + gg_term(c, s, a, price, (n - 1) / c.inputs, (n - 1) % c.inputs);
    logic real ga_sum{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer n) = n <= 0 ? 0.0 :
      ga_sum(c, s, a, price, n - 1) + ga_term(c, s, a, price, (n - 1) / c.inputs, (n - 1) % c.inputs);
    logic real aa_sum{L}(ref_channels c, ref_settings s, ref_complex *a, integer n) = n <= 0 ? 0.0 :
      aa_sum(c, s, a, n - 1) + aa_term(c, s, a, (n - 1) / c.inputs, (n - 1) % c.inputs);
    logic real strays{L}(ref_channels c, ref_settings s, ref_complex *a, integer n) = n <= 0 ? 0.0 :
      strays(c, s, a, n - 1) + stray_term(c, s, a, (n - 1) / c.inputs, (n - 1) % c.inputs);

    // The squared error of a bias, over the output's mean square.
    logic real bias_weight(ref_moments power) = inverse_root(uncentred_re(power)) / inverse_root(power.count);
    logic real bias_term{L}(ref_channels c, ref_settings s, ref_complex *a, ref_complex *bias, integer o) =
      \let re = bias[o].re - row_bias_re(c, s, a, o); \let im = bias[o].im - row_bias_im(c, s, a, o);
      weighted_inner(bias_weight(c.power[o]), re, im, re, im);
    logic real bias_misfit{L}(ref_channels c, ref_settings s, ref_complex *a, ref_complex *bias, integer n) =
      n <= 0 ? 0.0 : bias_misfit(c, s, a, bias, n - 1) + bias_term(c, s, a, bias, n - 1);

    // A positive price needs the matrix on the rim, and any price needs it no further out.
    logic real bound_misfit(real norm2, ref_settings s, real price) =
      \let excess = s.bounded != 0 ? norm2 / (s.bound * s.bound) - 1 : -1.0;
      excess > 0 ? excess : price > 0 ? -excess : 0.0;

    // The price that makes gg_sum least.
    logic real best_price{L}(ref_channels c, ref_settings s, ref_complex *a) =
      \let ga = ga_sum(c, s, a, 0, entries(c)); \let aa = aa_sum(c, s, a, entries(c));
      ga < 0 && aa > 0 ? -ga / aa : 0.0;

    // Eigenvalues of the scaled Gram matrix up to this count as zero. The floor is 1e-13.
    logic real noise_share{L}(ref_channels c, ref_settings s, integer j) =
      input_power(c, s, j) > c.threshold[j] ? c.threshold[j] / input_power(c, s, j) : 0.0;
    logic real rank_cutoff{L}(ref_channels c, ref_settings s, integer n) =
      n <= 0 ? 0x1.c25c268497682p-44 : \max(rank_cutoff(c, s, n - 1), noise_share(c, s, n - 1));

    // Leaving out those eigenvectors adds up to the cutoff to gg_sum for each output. As much again is
    // allowed for rounding.
    predicate nearly_optimal{L}(ref_channels c, ref_settings s, ref_complex *a, ref_complex *bias, real price) =
      gg_sum(c, s, a, price, entries(c)) + bias_misfit(c, s, a, bias, c.outputs) <=
        2 * rank_cutoff(c, s, c.inputs) * c.outputs &&
      bound_misfit(frobenius2(a, entries(c)), s, price) <= 0x1p-32 && strays(c, s, a, entries(c)) == 0;
*/

#endif
