/* No admissible fit has a smaller loss on the samples than the one ref_estimate returns. */
#include "estimator_types.h"

#include "disc_lemmas.h"
#include "loss.h"
#include "sample_lemmas.h"

/*@ // squared_errors in terms of the sums of |v|^2, w conj(v), |w|^2, v and w.
    logic real expansion(ref_complex z, ref_complex b, real n, real vv, real wv_re, real wv_im, real ww,
                         real v_re, real v_im, real w_re, real w_im) =
      quadratic(vv, wv_re, wv_im, z.re, z.im) + ww + n * modulus2(b) +
      2 * inner_re(times_re(z.re, z.im, v_re, v_im) - w_re, times_im(z.re, z.im, v_re, v_im) - w_im, b.re, b.im);

    logic real expanded{L}(ref_mode_fit f, ref_complex *v, ref_complex *w, integer n) =
      expansion(f.multiplier, f.bias, n, products_re(v, v, n), products_re(w, v, n), products_im(w, v, n),
                products_re(w, w, n), total_re(v, n), total_im(v, n), total_re(w, n), total_im(w, n));

    // The part of n * mode_loss that the multiplier alone decides, and the part that a bias can remove.
    logic real multiplier_cost(ref_complex z, ref_mode m, ref_settings s) =
      quadratic(moment_re(m.gram, s.bias) + m.gram.count * s.ridge, moment_re(m.cross, s.bias),
                moment_im(m.cross, s.bias), z.re, z.im);
    logic real mean_error(ref_mode_fit f, ref_moments cross) =
      squared_error(f.multiplier, f.bias, cross.mean_y.re, cross.mean_y.im, cross.mean_x.re, cross.mean_x.im);
    logic real bias_cost(ref_mode_fit f, ref_moments cross, ref_settings s) =
      s.bias != 0 ? cross.count * (mean_error(f, cross) - modulus2(cross.mean_x)) : 0.0;
*/

/*@ ghost
  /@ requires count: n >= 0;
     terminates \true;
     assigns \nothing;
     ensures sums: squared_errors(f, v, w, n) == expanded(f, v, w, n); @/
  void lemma_expand(ref_mode_fit f, const ref_complex *v, const ref_complex *w, long n)
  {
      lemma_no_samples(v, v);
      lemma_no_samples(w, v);
      lemma_no_samples(w, w);
      /@ assert none: squared_errors(f, v, w, 0) == 0 && (real)0 == 0.0; @/
      /@ loop invariant range: 0 <= i <= n;
         loop invariant sums: squared_errors(f, v, w, i) == expanded(f, v, w, i);
         loop assigns i;
         loop variant n - i; @/
      for (long i = 0; i < n; i++) {
          /@ assert next: squared_errors(f, v, w, i + 1) == squared_errors(f, v, w, i) +
               squared_error(f.multiplier, f.bias, v[i].re, v[i].im, w[i].re, w[i].im); @/
          lemma_next_sample(v, v, i);
          lemma_next_sample(w, v, i);
          lemma_next_sample(w, w, i);
      }
  }

  /@ requires summary: n >= 1 && mode_summarises(m, v, w, n, s);
     requires bias: s.bias != 0 || is_zero(f.bias);
     terminates \true;
     assigns \nothing;
     ensures parts: squared_errors(f, v, w, n) + n * s.ridge * modulus2(f.multiplier) ==
       multiplier_cost(f.multiplier, m, s) + bias_cost(f, m.cross, s) + products_re(w, w, n); @/
  void lemma_separate(ref_mode_fit f, ref_mode m, ref_settings s, const ref_complex *v, const ref_complex *w,
                      long n)
  {
      /@ assert count: (real)n >= 1; @/
      /@ assert one_mean: s.bias != 0 ==>
           m.gram.mean_x.re == m.cross.mean_y.re && m.gram.mean_x.im == m.cross.mean_y.im &&
           m.gram.mean_y.re == m.cross.mean_y.re && m.gram.mean_y.im == m.cross.mean_y.im; @/
      lemma_expand(f, v, w, n);
  }

  // Ghost code cannot call ref_moment, or pass a logic term as an argument.
  /@ terminates \true;
     assigns \nothing;
     ensures value: \result.re == moment_re(m, centred) && \result.im == moment_im(m, centred); @/
  ref_complex ghost_moment(ref_moments m, bool centred)
  {
      double n = centred ? 0 : m.count;
      return (ref_complex){m.comoment.re + n * (m.mean_x.re * m.mean_y.re + m.mean_x.im * m.mean_y.im),
                           m.comoment.im + n * (m.mean_x.im * m.mean_y.re - m.mean_x.re * m.mean_y.im)};
  }

  /@ requires problem: valid_settings(s) && valid_mode(m);
     requires fits: solves(f, m, s) && admissible(rival, m, s);
     terminates \true;
     assigns \nothing;
     ensures admissible: admissible(f, m, s);
     ensures least: multiplier_cost(f.multiplier, m, s) <= multiplier_cost(rival.multiplier, m, s); @/
  void lemma_least_multiplier(ref_mode_fit f, ref_mode_fit rival, ref_mode m, ref_settings s)
  {
      double gram = ghost_moment(m.gram, s.bias).re;
      ref_complex cross = ghost_moment(m.cross, s.bias);
      if (gram > m.threshold)
          lemma_least_on_disc(gram + m.gram.count * s.ridge, cross.re, cross.im, s, f.multiplier,
                              rival.multiplier);
  }

  /@ requires bias: cross.count >= 0 && best_bias(f.bias, f.multiplier, cross, s);
     terminates \true;
     assigns \nothing;
     ensures least: bias_cost(f, cross, s) <= bias_cost(rival, cross, s); @/
  void lemma_least_bias(ref_mode_fit f, ref_mode_fit rival, ref_moments cross, ref_settings s)
  {
      /@ assert rival: cross.count * mean_error(rival, cross) >= 0; @/
      /@ assert best: s.bias != 0 ==> mean_error(f, cross) == 0; @/
  }

  /@ requires count: (real)n >= 1;
     requires least: squared_errors(f, v, w, n) + n * s.ridge * modulus2(f.multiplier) <=
                     squared_errors(rival, v, w, n) + n * s.ridge * modulus2(rival.multiplier);
     terminates \true;
     assigns \nothing;
     ensures least: mode_loss(f, v, w, n, s) <= mode_loss(rival, v, w, n, s); @/
  void lemma_per_sample(ref_mode_fit f, ref_mode_fit rival, ref_settings s, const ref_complex *v,
                        const ref_complex *w, long n) {}

  /@ requires problem: n >= 1 && valid_settings(s) && mode_summarises(m, v, w, n, s);
     requires fits: solves(f, m, s) && admissible(rival, m, s);
     terminates \true;
     assigns \nothing;
     ensures admissible: admissible(f, m, s);
     ensures least: mode_loss(f, v, w, n, s) <= mode_loss(rival, v, w, n, s); @/
  void lemma_least_mode(ref_mode_fit f, ref_mode_fit rival, ref_mode m, ref_settings s, const ref_complex *v,
                        const ref_complex *w, long n)
  {
      /@ assert count: (real)n >= 1; @/
      lemma_least_multiplier(f, rival, m, s);
      lemma_least_bias(f, rival, m.cross, s);
      lemma_separate(f, m, s, v, w, n);
      lemma_separate(rival, m, s, v, w, n);
      lemma_per_sample(f, rival, s, v, w, n);
  }

  // `estimate` is the postcondition of ref_estimate. The ridge, bound and bias are whatever s says.
  /@ requires problem: n >= 1 && count >= 0 && valid_settings(s);
     requires readable: \valid_read(modes + (0 .. count - 1)) && \valid_read(fits + (0 .. count - 1)) &&
       \valid_read(rivals + (0 .. count - 1)) && \valid_read(v + (0 .. count - 1)) &&
       \valid_read(w + (0 .. count - 1));
     requires samples: \forall integer m; 0 <= m < count ==> mode_summarises(modes[m], v[m], w[m], n, s);
     requires estimate: \forall integer m; 0 <= m < count ==> solves(fits[m], modes[m], s);
     requires rivals: \forall integer m; 0 <= m < count ==> admissible(rivals[m], modes[m], s);
     terminates \true;
     assigns \nothing;
     ensures admissible: \forall integer m; 0 <= m < count ==> admissible(fits[m], modes[m], s);
     ensures least: loss(fits, v, w, n, s, count) <= loss(rivals, v, w, n, s, count); @/
  void theorem_least_loss(const ref_mode *modes, long count, ref_settings s, const ref_mode_fit *fits,
                          const ref_mode_fit *rivals, ref_complex *const *v, ref_complex *const *w, long n)
  {
      /@ loop invariant range: 0 <= m <= count;
         loop invariant admissible: \forall integer k; 0 <= k < m ==> admissible(fits[k], modes[k], s);
         loop invariant least: loss(fits, v, w, n, s, m) <= loss(rivals, v, w, n, s, m);
         loop assigns m;
         loop variant count - m; @/
      for (long m = 0; m < count; m++)
          lemma_least_mode(fits[m], rivals[m], modes[m], s, v[m], w[m], n);
  }
*/
