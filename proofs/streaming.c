/* The statistics that ref/moments.h keeps are those of the samples, however these were split. */
#include "moments.h"
#include "sample_lemmas.h"

/*@ logic real centred_re{L}(ref_complex *x, ref_complex *y, ref_complex cx, ref_complex cy, integer n) =
      n <= 0 ? 0.0 : centred_re(x, y, cx, cy, n - 1) +
        inner_re(x[n - 1].re - cx.re, x[n - 1].im - cx.im, y[n - 1].re - cy.re, y[n - 1].im - cy.im);
    logic real centred_im{L}(ref_complex *x, ref_complex *y, ref_complex cx, ref_complex cy, integer n) =
      n <= 0 ? 0.0 : centred_im(x, y, cx, cy, n - 1) +
        inner_im(x[n - 1].re - cx.re, x[n - 1].im - cx.im, y[n - 1].re - cy.re, y[n - 1].im - cy.im);
*/

/* Adding samples one by one summarises them. */
/*@ requires samples: n >= 0 && \valid_read(x + (0 .. n - 1)) && \valid_read(y + (0 .. n - 1));
    terminates \true;
    assigns \nothing;
    ensures summary: summarises(\result, x, y, n, 1); */
ref_moments theorem_adding(const ref_complex *x, const ref_complex *y, long n)
{
    ref_complex zero = {0, 0};
    ref_moments m = {0, zero, zero, zero};
    /*@ loop invariant range: 0 <= i <= n;
        loop invariant sums: has_sums(m, i, total_re(x, i), total_im(x, i), total_re(y, i), total_im(y, i),
                                      products_re(x, y, i), products_im(x, y, i));
        loop assigns i, m;
        loop variant n - i; */
    for (long i = 0; i < n; i++) {
        //@ ghost lemma_next_sample(x, y, i);
        m = ref_moments_add(m, (ref_complex){x[i].re, x[i].im}, (ref_complex){y[i].re, y[i].im});
    }
    return m;
}

/* A fit without a bias keeps only the count and the co-moment about zero. */
/*@ requires summary: summarises(m, x, y, n, 1);
    terminates \true;
    assigns \nothing;
    ensures summary: summarises(\result, x, y, n, 0); */
ref_moments
theorem_uncentring(ref_moments m) /*@ ghost (const ref_complex *x, const ref_complex *y, long n) */
{
    ref_complex zero = {0, 0};
    return (ref_moments){m.count, zero, zero, ref_moment(m, false)};
}

/*@ ghost
  /@ requires counts: n >= 0 && k >= 0;
     terminates \true;
     assigns \nothing;
     ensures total: total_re(x, n + k) == total_re(x, n) + total_re(x + n, k) &&
                    total_im(x, n + k) == total_im(x, n) + total_im(x + n, k);
     ensures re: products_re(x, y, n + k) == products_re(x, y, n) + products_re(x + n, y + n, k);
     ensures im: products_im(x, y, n + k) == products_im(x, y, n) + products_im(x + n, y + n, k); @/
  void lemma_split_samples(const ref_complex *x, const ref_complex *y, long n, long k)
  {
      /@ loop invariant range: 0 <= i <= k;
         loop invariant total_re: total_re(x, n + i) == total_re(x, n) + total_re(x + n, i);
         loop invariant total_im: total_im(x, n + i) == total_im(x, n) + total_im(x + n, i);
         loop invariant re: products_re(x, y, n + i) == products_re(x, y, n) + products_re(x + n, y + n, i);
         loop invariant im: products_im(x, y, n + i) == products_im(x, y, n) + products_im(x + n, y + n, i);
         loop assigns i;
         loop variant k - i; @/
      for (long i = 0; i < k; i++) {}
  }
*/

/* Merging the summaries of n samples and of the k that follow summarises them all. */
/*@ requires counts: n >= 0 && k >= 0;
    requires parts: summarises(a, x, y, n, centred) && summarises(b, x + n, y + n, k, centred);
    terminates \true;
    assigns \nothing;
    ensures summary: summarises(\result, x, y, n + k, centred); */
ref_moments theorem_merging(ref_moments a, ref_moments b)
/*@ ghost (const ref_complex *x, const ref_complex *y, long n, long k, int centred) */
{
    //@ ghost lemma_split_samples(x, y, n, k);
    //@ ghost lemma_split_samples(y, x, n, k);
    return ref_moments_merge(a, b);
}

/*@ ghost
  // The samples determine their summary. So merged statistics equal those of the joined samples.
  /@ requires summaries: n >= 1 && summarises(a, x, y, n, centred) && summarises(b, x, y, n, centred);
     terminates \true;
     assigns \nothing;
     ensures count: a.count == b.count;
     ensures means: centred != 0 ==> a.mean_x.re == b.mean_x.re && a.mean_x.im == b.mean_x.im &&
                                     a.mean_y.re == b.mean_y.re && a.mean_y.im == b.mean_y.im;
     ensures moment: moment_re(a, centred) == moment_re(b, centred) &&
                     moment_im(a, centred) == moment_im(b, centred); @/
  void theorem_same_summary(ref_moments a, ref_moments b, const ref_complex *x, const ref_complex *y, long n,
                            int centred)
  {
      /@ assert count: (real)n >= 1; @/
      /@ assert means: centred != 0 ==> a.mean_x.re == b.mean_x.re && a.mean_x.im == b.mean_x.im &&
                                        a.mean_y.re == b.mean_y.re && a.mean_y.im == b.mean_y.im; @/
  }

  // A summary's co-moment is the sum of products about its means.
  /@ requires summary: n >= 0 && summarises(m, x, y, n, 1);
     terminates \true;
     assigns \nothing;
     ensures re: m.comoment.re == centred_re(x, y, m.mean_x, m.mean_y, n);
     ensures im: m.comoment.im == centred_im(x, y, m.mean_x, m.mean_y, n); @/
  void theorem_about_means(ref_moments m, const ref_complex *x, const ref_complex *y, long n)
  {
      ref_complex cx = m.mean_x, cy = m.mean_y;
      lemma_no_samples(x, y);
      /@ assert none: centred_re(x, y, cx, cy, 0) == 0 && centred_im(x, y, cx, cy, 0) == 0; @/
      /@ loop invariant range: 0 <= i <= n;
         loop invariant re: centred_re(x, y, cx, cy, i) == products_re(x, y, i) +
           i * inner_re(cx.re, cx.im, cy.re, cy.im) - inner_re(total_re(x, i), total_im(x, i), cy.re, cy.im) -
           inner_re(cx.re, cx.im, total_re(y, i), total_im(y, i));
         loop invariant im: centred_im(x, y, cx, cy, i) == products_im(x, y, i) +
           i * inner_im(cx.re, cx.im, cy.re, cy.im) - inner_im(total_re(x, i), total_im(x, i), cy.re, cy.im) -
           inner_im(cx.re, cx.im, total_re(y, i), total_im(y, i));
         loop assigns i;
         loop variant n - i; @/
      for (long i = 0; i < n; i++) {
          lemma_next_sample(x, y, i);
          /@ assert re: centred_re(x, y, cx, cy, i + 1) == centred_re(x, y, cx, cy, i) +
               inner_re(x[i].re - cx.re, x[i].im - cx.im, y[i].re - cy.re, y[i].im - cy.im); @/
          /@ assert im: centred_im(x, y, cx, cy, i + 1) == centred_im(x, y, cx, cy, i) +
               inner_im(x[i].re - cx.re, x[i].im - cx.im, y[i].re - cy.re, y[i].im - cy.im); @/
      }
  }
*/
