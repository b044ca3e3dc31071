/* The samples' squared errors are the cost of their statistics. */
#include "least_cost.h"

#include "least_loss.h"
#include "sample_lemmas.h"

/*@ logic real expanded{L}(ref_mode_fit f, ref_complex *v, ref_complex *w, integer n) =
      expansion(f.multiplier, f.bias, n, products_re(v, v, n), products_re(w, v, n), products_im(w, v, n),
                total_re(v, n), total_im(v, n), total_re(w, n), total_im(w, n)) + products_re(w, w, n);
*/

/*@ ghost
  /@ requires count: n >= 0;
     terminates \true;
     assigns \nothing;
     ensures sums: squared_errors(f, v, w, n) == expanded(f, v, w, n); @/
  static void lemma_expand(ref_mode_fit f, const ref_complex *v, const ref_complex *w, long n)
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

  /@ requires samples: n >= 1 && summarises(gram, v, v, n, s.bias) && summarises(cross, w, v, n, s.bias);
     requires bias: s.bias != 0 || is_zero(f.bias);
     terminates \true;
     assigns \nothing;
     ensures cost: squared_errors(f, v, w, n) + n * s.ridge * modulus2(f.multiplier) ==
       cost(f.multiplier, f.bias, gram, cross, s) + products_re(w, w, n); @/
  static void lemma_cost(ref_mode_fit f, ref_moments gram, ref_moments cross, ref_settings s, const ref_complex *v,
                         const ref_complex *w, long n)
  {
      lemma_expand(f, v, w, n);
      /@ assert with_bias: s.bias != 0 ==> expanded(f, v, w, n) ==
           moment_expansion(f.multiplier, f.bias, gram, cross) + products_re(w, w, n); @/
      /@ assert without: s.bias == 0 ==> expanded(f, v, w, n) ==
           moment_expansion(f.multiplier, f.bias, gram, cross) + products_re(w, w, n); @/
  }

  /@ requires count: (real)n >= 1;
     requires least: squared_errors(f, v, w, n) + n * s.ridge * modulus2(f.multiplier) <=
                     squared_errors(rival, v, w, n) + n * s.ridge * modulus2(rival.multiplier);
     terminates \true;
     assigns \nothing;
     ensures least: mode_loss(f, v, w, n, s) <= mode_loss(rival, v, w, n, s); @/
  static void lemma_per_sample(ref_mode_fit f, ref_mode_fit rival, ref_settings s, const ref_complex *v,
                               const ref_complex *w, long n) {}

  void theorem_least_loss(ref_mode_fit f, ref_mode_fit rival, ref_moments gram, ref_moments cross, double threshold,
                          ref_settings s, const ref_complex *v, const ref_complex *w, long n)
  {
      /@ assert count: (real)n >= 1; @/
      lemma_least_cost(f.multiplier, f.bias, rival.multiplier, rival.bias, gram, cross, threshold, s);
      lemma_cost(f, gram, cross, s, v, w, n);
      lemma_cost(rival, gram, cross, s, v, w, n);
      lemma_per_sample(f, rival, s, v, w, n);
  }
*/
