/* Sums over the samples of a fit's errors, and how each grows with one more input.
   Proved in proofs/miss_sums.c. */
#ifndef PROOFS_MISS_SUMS_H
#define PROOFS_MISS_SUMS_H

#include "matrix_loss.h"

/*@ // The sum of the errors.
    logic real drift_re{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer k, integer n) =
      n <= 0 ? 0.0 : drift_re(c, f, d, o, k, n - 1) + miss_re(c, f, d, o, n - 1, k);
    logic real drift_im{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer k, integer n) =
      n <= 0 ? 0.0 : drift_im(c, f, d, o, k, n - 1) + miss_im(c, f, d, o, n - 1, k);

    // The sum of each error times the conjugate of input j.
    logic real tilt_re{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer j, integer k,
                          integer n) = n <= 0 ? 0.0 : tilt_re(c, f, d, o, j, k, n - 1) +
      inner_re(miss_re(c, f, d, o, n - 1, k), miss_im(c, f, d, o, n - 1, k), d.v[j][n - 1].re, d.v[j][n - 1].im);
    logic real tilt_im{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer j, integer k,
                          integer n) = n <= 0 ? 0.0 : tilt_im(c, f, d, o, j, k, n - 1) +
      inner_im(miss_re(c, f, d, o, n - 1, k), miss_im(c, f, d, o, n - 1, k), d.v[j][n - 1].re, d.v[j][n - 1].im);

    // The inner product of f's errors and the change in the errors from f to g.
    logic real overlap{L}(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, integer o, integer k,
                          integer n) = n <= 0 ? 0.0 : overlap(c, f, g, d, o, k, n - 1) +
      inner_re(miss_re(c, g, d, o, n - 1, k) - miss_re(c, f, d, o, n - 1, k),
               miss_im(c, g, d, o, n - 1, k) - miss_im(c, f, d, o, n - 1, k),
               miss_re(c, f, d, o, n - 1, c.inputs), miss_im(c, f, d, o, n - 1, c.inputs));

    predicate first_sums{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer j, integer n) =
      \let re = f.bias[o].re; \let im = f.bias[o].im;
      drift_re(c, f, d, o, 0, n) == n * re - total_re(d.w[o], n) &&
      drift_im(c, f, d, o, 0, n) == n * im - total_im(d.w[o], n) &&
      tilt_re(c, f, d, o, j, 0, n) ==
        inner_re(re, im, total_re(d.v[j], n), total_im(d.v[j], n)) - products_re(d.w[o], d.v[j], n) &&
      tilt_im(c, f, d, o, j, 0, n) ==
        inner_im(re, im, total_re(d.v[j], n), total_im(d.v[j], n)) - products_im(d.w[o], d.v[j], n);

    predicate next_drift{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer k, integer n) =
      \let a = f.multiplier + cell(c, o, k);
      drift_re(c, f, d, o, k + 1, n) ==
        drift_re(c, f, d, o, k, n) + times_re(a->re, a->im, total_re(d.v[k], n), total_im(d.v[k], n)) &&
      drift_im(c, f, d, o, k + 1, n) ==
        drift_im(c, f, d, o, k, n) + times_im(a->re, a->im, total_re(d.v[k], n), total_im(d.v[k], n));
    predicate next_tilt_re{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer j, integer k,
                              integer n) = \let a = f.multiplier + cell(c, o, k);
      tilt_re(c, f, d, o, j, k + 1, n) == tilt_re(c, f, d, o, j, k, n) +
        times_re(a->re, a->im, products_re(d.v[k], d.v[j], n), products_im(d.v[k], d.v[j], n));
    predicate next_tilt_im{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer j, integer k,
                              integer n) = \let a = f.multiplier + cell(c, o, k);
      tilt_im(c, f, d, o, j, k + 1, n) == tilt_im(c, f, d, o, j, k, n) +
        times_im(a->re, a->im, products_re(d.v[k], d.v[j], n), products_im(d.v[k], d.v[j], n));
    predicate next_sums{L}(ref_channels c, matrix_fit f, mode_samples d, integer o, integer j, integer k,
                           integer n) =
      next_drift(c, f, d, o, k, n) && next_tilt_re(c, f, d, o, j, k, n) && next_tilt_im(c, f, d, o, j, k, n);

    // (m + a x) conj(y) + a p == m conj(y) + a (p + x conj(y))
    predicate distributes(real a_re, real a_im, real m_re, real m_im, real x_re, real x_im, real y_re, real y_im,
                          real p_re, real p_im) =
      \let sum_re = m_re + times_re(a_re, a_im, x_re, x_im); \let sum_im = m_im + times_im(a_re, a_im, x_re, x_im);
      \let q_re = p_re + inner_re(x_re, x_im, y_re, y_im); \let q_im = p_im + inner_im(x_re, x_im, y_re, y_im);
      inner_re(sum_re, sum_im, y_re, y_im) + times_re(a_re, a_im, p_re, p_im) ==
        inner_re(m_re, m_im, y_re, y_im) + times_re(a_re, a_im, q_re, q_im) &&
      inner_im(sum_re, sum_im, y_re, y_im) + times_im(a_re, a_im, p_re, p_im) ==
        inner_im(m_re, m_im, y_re, y_im) + times_im(a_re, a_im, q_re, q_im);
*/

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures law: \forall real a, b, m, n, x, y, u, v, p, q; distributes(a, b, m, n, x, y, u, v, p, q); @/
  void lemma_distributes(void);

  // The definitions, unfolded once.
  /@ terminates \true;
     assigns \nothing;
     ensures first: miss_re(c, f, d, o, i, 0) == f.bias[o].re - d.w[o][i].re &&
                    miss_im(c, f, d, o, i, 0) == f.bias[o].im - d.w[o][i].im;
     ensures next: \let re = f.multiplier[cell(c, o, k)].re; \let im = f.multiplier[cell(c, o, k)].im;
       miss_re(c, f, d, o, i, k + 1) == miss_re(c, f, d, o, i, k) + times_re(re, im, d.v[k][i].re, d.v[k][i].im) &&
       miss_im(c, f, d, o, i, k + 1) == miss_im(c, f, d, o, i, k) + times_im(re, im, d.v[k][i].re, d.v[k][i].im);
  @/
  void lemma_unfold_miss(ref_channels c, matrix_fit f, mode_samples d, size_t o, long i, size_t k);

  /@ requires sample: i >= 0;
     terminates \true;
     assigns \nothing;
     ensures first: drift_re(c, f, d, o, k, 0) == 0 && drift_im(c, f, d, o, k, 0) == 0 &&
                    tilt_re(c, f, d, o, j, k, 0) == 0 && tilt_im(c, f, d, o, j, k, 0) == 0;
     ensures drift: drift_re(c, f, d, o, k, i + 1) == drift_re(c, f, d, o, k, i) + miss_re(c, f, d, o, i, k) &&
                    drift_im(c, f, d, o, k, i + 1) == drift_im(c, f, d, o, k, i) + miss_im(c, f, d, o, i, k);
     ensures tilt: \let re = miss_re(c, f, d, o, i, k); \let im = miss_im(c, f, d, o, i, k);
       tilt_re(c, f, d, o, j, k, i + 1) ==
         tilt_re(c, f, d, o, j, k, i) + inner_re(re, im, d.v[j][i].re, d.v[j][i].im) &&
       tilt_im(c, f, d, o, j, k, i + 1) ==
         tilt_im(c, f, d, o, j, k, i) + inner_im(re, im, d.v[j][i].re, d.v[j][i].im); @/
  void lemma_unfold_sums(ref_channels c, matrix_fit f, mode_samples d, size_t o, size_t j, size_t k, long i);

  /@ requires places: readable_samples(c, d) && o < c.outputs && j < c.inputs;
     terminates \true;
     assigns \nothing;
     ensures sums: first_sums(c, f, d, o, j, d.count); @/
  void lemma_first_sums(ref_channels c, matrix_fit f, mode_samples d, size_t o, size_t j);

  /@ requires places: readable_samples(c, d) && j < c.inputs && k < c.inputs;
     terminates \true;
     assigns \nothing;
     ensures sums: next_sums(c, f, d, o, j, k, d.count); @/
  void lemma_next_sums(ref_channels c, matrix_fit f, mode_samples d, size_t o, size_t j, size_t k);
*/

#endif
