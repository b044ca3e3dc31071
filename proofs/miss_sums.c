#include "estimator_types.h"

#include "miss_sums.h"
#include "sample_lemmas.h"

/*@ ghost
  void lemma_distributes(void) {}
  void lemma_unfold_miss(ref_channels c, matrix_fit f, mode_samples d, size_t o, long i, size_t k) {}
  void lemma_unfold_sums(ref_channels c, matrix_fit f, mode_samples d, size_t o, size_t j, size_t k, long i) {}

  void lemma_first_sums(ref_channels c, matrix_fit f, mode_samples d, size_t o, size_t j)
  {
      const ref_complex *w = d.w[o], *v = d.v[j];
      lemma_no_samples(w, v);
      lemma_unfold_sums(c, f, d, o, j, 0, 0);
      /@ loop invariant range: 0 <= i <= d.count;
         loop invariant sums: first_sums(c, f, d, o, j, i);
         loop assigns i;
         loop variant d.count - i; @/
      for (long i = 0; i < d.count; i++) {
          lemma_next_sample(w, v, i);
          lemma_unfold_miss(c, f, d, o, i, 0);
          lemma_unfold_sums(c, f, d, o, j, 0, i);
      }
  }

  /@ requires sample: i >= 0 && j < c.inputs && k < c.inputs && \valid_read(d.v + (0 .. c.inputs - 1));
     requires so_far: next_tilt_re(c, f, d, o, j, k, i) && next_tilt_im(c, f, d, o, j, k, i);
     terminates \true;
     assigns \nothing;
     ensures re: next_tilt_re(c, f, d, o, j, k, i + 1);
     ensures im: next_tilt_im(c, f, d, o, j, k, i + 1); @/
  void lemma_tilt_sample(ref_channels c, matrix_fit f, mode_samples d, size_t o, size_t j, size_t k, long i)
  {
      lemma_distributes();
      /@ assert law: distributes(f.multiplier[cell(c, o, k)].re, f.multiplier[cell(c, o, k)].im,
           miss_re(c, f, d, o, i, k), miss_im(c, f, d, o, i, k), d.v[k][i].re, d.v[k][i].im,
           d.v[j][i].re, d.v[j][i].im, products_re(d.v[k], d.v[j], i), products_im(d.v[k], d.v[j], i)); @/
      lemma_next_sample(d.v[k], d.v[j], i);
      lemma_unfold_miss(c, f, d, o, i, k);
      lemma_unfold_sums(c, f, d, o, j, k, i);
      lemma_unfold_sums(c, f, d, o, j, k + 1, i);
  }

  void lemma_next_sums(ref_channels c, matrix_fit f, mode_samples d, size_t o, size_t j, size_t k)
  {
      const ref_complex *x = d.v[k], *y = d.v[j];
      size_t next = k + 1;
      lemma_no_samples(x, y);
      lemma_unfold_sums(c, f, d, o, j, k, 0);
      lemma_unfold_sums(c, f, d, o, j, next, 0);
      /@ loop invariant range: 0 <= i <= d.count;
         loop invariant sums: next_sums(c, f, d, o, j, k, i);
         loop assigns i;
         loop variant d.count - i; @/
      for (long i = 0; i < d.count; i++) {
          lemma_next_sample(x, y, i);
          lemma_unfold_miss(c, f, d, o, i, k);
          lemma_unfold_sums(c, f, d, o, j, k, i);
          lemma_unfold_sums(c, f, d, o, j, next, i);
          /@ assert drift: next_drift(c, f, d, o, k, i + 1); @/
          lemma_tilt_sample(c, f, d, o, j, k, i);
      }
  }
*/
