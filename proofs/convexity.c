#include "estimator_types.h"

#include "row_lemmas.h"

/*@ ghost
  /@ requires sample: i >= 0;
     terminates \true;
     assigns \nothing;
     ensures first: overlap(c, f, g, d, o, k, 0) == 0;
     ensures next: overlap(c, f, g, d, o, k, i + 1) == overlap(c, f, g, d, o, k, i) +
       inner_re(miss_re(c, g, d, o, i, k) - miss_re(c, f, d, o, i, k),
                miss_im(c, g, d, o, i, k) - miss_im(c, f, d, o, i, k),
                miss_re(c, f, d, o, i, c.inputs), miss_im(c, f, d, o, i, c.inputs)); @/
  void lemma_unfold_overlap(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, size_t o, size_t k,
                            long i) {}

  /@ requires sample: i >= 0;
     terminates \true;
     assigns \nothing;
     ensures first: row_errors(c, f, d, o, 0) == 0;
     ensures next: row_errors(c, f, d, o, i + 1) == row_errors(c, f, d, o, i) +
       square(miss_re(c, f, d, o, i, c.inputs), miss_im(c, f, d, o, i, c.inputs)); @/
  void lemma_unfold_errors(ref_channels c, matrix_fit f, mode_samples d, size_t o, long i) {}

  void lemma_convex(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, size_t o)
  {
      lemma_unfold_errors(c, f, d, o, 0);
      lemma_unfold_errors(c, g, d, o, 0);
      lemma_unfold_overlap(c, f, g, d, o, c.inputs, 0);
      /@ loop invariant range: 0 <= i <= d.count;
         loop invariant tangent:
           row_errors(c, g, d, o, i) >= row_errors(c, f, d, o, i) + 2 * overlap(c, f, g, d, o, c.inputs, i);
         loop assigns i;
         loop variant d.count - i; @/
      for (long i = 0; i < d.count; i++) {
          /@ assert tangent: above_tangent(miss_re(c, f, d, o, i, c.inputs), miss_im(c, f, d, o, i, c.inputs),
                                           miss_re(c, g, d, o, i, c.inputs), miss_im(c, g, d, o, i, c.inputs)); @/
          lemma_unfold_errors(c, f, d, o, i);
          lemma_unfold_errors(c, g, d, o, i);
          lemma_unfold_overlap(c, f, g, d, o, c.inputs, i);
      }
  }

  void lemma_first_overlap(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, size_t o)
  {
      lemma_unfold_overlap(c, f, g, d, o, 0, 0);
      lemma_unfold_sums(c, f, d, o, 0, c.inputs, 0);
      /@ loop invariant range: 0 <= i <= d.count;
         loop invariant slope: first_overlap(c, f, g, d, o, i);
         loop assigns i;
         loop variant d.count - i; @/
      for (long i = 0; i < d.count; i++) {
          lemma_unfold_overlap(c, f, g, d, o, 0, i);
          lemma_unfold_miss(c, f, d, o, i, 0);
          lemma_unfold_miss(c, g, d, o, i, 0);
          lemma_unfold_sums(c, f, d, o, 0, c.inputs, i);
      }
  }

  void lemma_next_overlap(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, size_t o, size_t k)
  {
      size_t next = k + 1;
      lemma_unfold_overlap(c, f, g, d, o, k, 0);
      lemma_unfold_overlap(c, f, g, d, o, next, 0);
      lemma_unfold_sums(c, f, d, o, k, c.inputs, 0);
      /@ loop invariant range: 0 <= i <= d.count;
         loop invariant slope: next_overlap(c, f, g, d, o, k, i);
         loop assigns i;
         loop variant d.count - i; @/
      for (long i = 0; i < d.count; i++) {
          lemma_unfold_overlap(c, f, g, d, o, k, i);
          lemma_unfold_overlap(c, f, g, d, o, next, i);
          lemma_unfold_miss(c, f, d, o, i, k);
          lemma_unfold_miss(c, g, d, o, i, k);
          lemma_unfold_sums(c, f, d, o, k, c.inputs, i);
      }
  }
*/
