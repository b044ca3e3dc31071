/* With several channels, a matrix that meets the optimality conditions has the least loss. */
#include "estimator_types.h"

#include "row_lemmas.h"

/*@ // How much larger the squared norm of g is than that of f, over the first n entries.
    logic real growth{L}(matrix_fit f, matrix_fit g, integer n) =
      frobenius2(g.multiplier, n) - frobenius2(f.multiplier, n);

    predicate optimal_row{L}(ref_channels c, ref_settings s, matrix_fit f, real price, integer o) =
      right_bias(c, s, f.multiplier, f.bias, o) &&
      \forall integer j; 0 <= j < c.inputs ==> stationary(c, s, f.multiplier, price, o, j);

    predicate admissible_row{L}(ref_channels c, ref_settings s, matrix_fit g, integer o) =
      (s.bias != 0 || (g.bias[o].re == 0 && g.bias[o].im == 0)) &&
      \forall integer j; 0 <= j < c.inputs ==> admissible_entry(c, s, g, o, j);

    // After k entries of row o, what g gains in the errors it loses in the penalty.
    predicate no_gain{L}(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, real pull, integer o,
                         integer k) =
      2 * overlap(c, f, g, d, o, k, d.count) + pull * growth(f, g, cell(c, o, k)) >=
        pull * growth(f, g, cell(c, o, 0));
*/

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures next: frobenius2(a, cell(c, o, k + 1)) ==
       frobenius2(a, cell(c, o, k)) + square(a[cell(c, o, k)].re, a[cell(c, o, k)].im); @/
  void lemma_unfold_norm(ref_channels c, ref_complex *a, size_t o, size_t k)
  {
      /@ assert place: cell(c, o, k) >= 0 && cell(c, o, k + 1) == cell(c, o, k) + 1; @/
  }

  /@ requires pull: pull >= 0 && pull == count_of(c.power[o]) * s.ridge + price;
     requires fits: stationary(c, s, f.multiplier, price, o, k) && admissible_entry(c, s, g, o, k);
     requires slope: next_overlap(c, f, g, d, o, k, d.count);
     requires re: tilt_re(c, f, d, o, k, c.inputs, d.count) ==
       by_gram_re(c, s, f.multiplier, o, k, c.inputs) - moment_re(c.cross[cell(c, o, k)], s.bias);
     requires im: tilt_im(c, f, d, o, k, c.inputs, d.count) ==
       by_gram_im(c, s, f.multiplier, o, k, c.inputs) - moment_im(c.cross[cell(c, o, k)], s.bias);
     terminates \true;
     assigns \nothing;
     ensures change: \let a = f.multiplier + cell(c, o, k); \let b = g.multiplier + cell(c, o, k);
       overlap(c, f, g, d, o, k + 1, d.count) ==
         overlap(c, f, g, d, o, k, d.count) - pull * inner_re(b->re - a->re, b->im - a->im, a->re, a->im); @/
  void lemma_entry_slope(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d, double price,
                         double pull, size_t o, size_t k) {}

  /@ requires so_far: pull >= 0 && no_gain(c, f, g, d, pull, o, k);
     requires change: \let a = f.multiplier + cell(c, o, k); \let b = g.multiplier + cell(c, o, k);
       overlap(c, f, g, d, o, k + 1, d.count) ==
         overlap(c, f, g, d, o, k, d.count) - pull * inner_re(b->re - a->re, b->im - a->im, a->re, a->im);
     terminates \true;
     assigns \nothing;
     ensures further: no_gain(c, f, g, d, pull, o, k + 1); @/
  void lemma_entry(ref_channels c, matrix_fit f, matrix_fit g, mode_samples d, double pull, size_t o, size_t k)
  {
      /@ assert sign: \let a = f.multiplier + cell(c, o, k); \let b = g.multiplier + cell(c, o, k);
           pull * square(b->re - a->re, b->im - a->im) >= 0; @/
      lemma_unfold_norm(c, f.multiplier, o, k);
      lemma_unfold_norm(c, g.multiplier, o, k);
      /@ assert gap: \let a = f.multiplier + cell(c, o, k); \let b = g.multiplier + cell(c, o, k);
           2 * overlap(c, f, g, d, o, k + 1, d.count) + pull * growth(f, g, cell(c, o, k + 1)) ==
           2 * overlap(c, f, g, d, o, k, d.count) + pull * growth(f, g, cell(c, o, k)) +
           pull * square(b->re - a->re, b->im - a->im); @/
  }

  /@ requires places: readable_samples(c, d) && c.inputs >= 1 && o < c.outputs;
     requires samples: channels_summarise(c, s, d);
     requires pull: pull >= 0 && pull == count_of(c.power[o]) * s.ridge + price;
     requires fits: optimal_row(c, s, f, price, o) && admissible_row(c, s, g, o);
     terminates \true;
     assigns \nothing;
     ensures least: row_errors(c, f, d, o, d.count) + pull * growth(f, g, cell(c, o, 0)) <=
                    row_errors(c, g, d, o, d.count) + pull * growth(f, g, cell(c, o, c.inputs)); @/
  void lemma_row(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d, double price,
                 double pull, size_t o)
  {
      lemma_first_overlap(c, f, g, d, o);
      lemma_row_gradient(c, s, f, d, o, 0);
      /@ assert level: overlap(c, f, g, d, o, 0, d.count) == 0; @/
      /@ loop invariant range: 0 <= k <= c.inputs;
         loop invariant no_gain: no_gain(c, f, g, d, pull, o, k);
         loop assigns k;
         loop variant c.inputs - k; @/
      for (size_t k = 0; k < c.inputs; k++) {
          lemma_next_overlap(c, f, g, d, o, k);
          lemma_row_gradient(c, s, f, d, o, k);
          lemma_entry_slope(c, s, f, g, d, price, pull, o, k);
          lemma_entry(c, f, g, d, pull, o, k);
      }
      lemma_convex(c, f, g, d, o);
  }

  /@ requires row: o < c.outputs;
     requires samples: channels_summarise(c, s, d);
     requires fits: optimal(c, s, f.multiplier, f.bias, price) && admissible_matrix(c, s, g);
     terminates \true;
     assigns \nothing;
     ensures count: count_of(c.power[o]) == d.count;
     ensures optimal: optimal_row(c, s, f, price, o);
     ensures admissible: admissible_row(c, s, g, o); @/
  void lemma_pick_row(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d, double price,
                      size_t o) {}

  /@ terminates \true;
     assigns \nothing;
     ensures first: matrix_errors(c, f, d, 0) == 0 && frobenius2(f.multiplier, cell(c, 0, 0)) == 0;
     ensures next: matrix_errors(c, f, d, o + 1) == matrix_errors(c, f, d, o) + row_errors(c, f, d, o, d.count);
     ensures norm: frobenius2(f.multiplier, cell(c, o + 1, 0)) == frobenius2(f.multiplier, cell(c, o, c.inputs)); @/
  void lemma_unfold_rows(ref_channels c, matrix_fit f, mode_samples d, size_t o) {}

  /@ requires signs: (real)d.count >= 1 && price >= 0 && price * growth(f, g, entries(c)) <= 0;
     requires least: matrix_errors(c, f, d, c.outputs) <=
       matrix_errors(c, g, d, c.outputs) + (d.count * s.ridge + price) * growth(f, g, entries(c));
     terminates \true;
     assigns \nothing;
     ensures least: matrix_loss(c, s, f, d) <= matrix_loss(c, s, g, d); @/
  void lemma_drop_price(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d, double price) {}

  /@ requires problem: readable_samples(c, d) && c.inputs >= 1 && valid_settings(s);
     requires samples: channels_summarise(c, s, d);
     requires conditions: optimal(c, s, f.multiplier, f.bias, price);
     requires rival: admissible_matrix(c, s, g);
     terminates \true;
     assigns \nothing;
     ensures least: matrix_loss(c, s, f, d) <= matrix_loss(c, s, g, d); @/
  void theorem_least_matrix_loss(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d,
                                 double price)
  {
      /@ assert count: (real)d.count >= 1; @/
      /@ assert slack: price >= 0 && price * growth(f, g, entries(c)) <= 0; @/
      double pull = (double)d.count * s.ridge + price;
      /@ assert pull: pull >= 0; @/
      lemma_unfold_rows(c, f, d, 0);
      lemma_unfold_rows(c, g, d, 0);
      /@ loop invariant range: 0 <= o <= c.outputs;
         loop invariant least:
           matrix_errors(c, f, d, o) <= matrix_errors(c, g, d, o) + pull * growth(f, g, cell(c, o, 0));
         loop assigns o;
         loop variant c.outputs - o; @/
      for (size_t o = 0; o < c.outputs; o++) {
          lemma_pick_row(c, s, f, g, d, price, o);
          lemma_row(c, s, f, g, d, price, pull, o);
          lemma_unfold_rows(c, f, d, o);
          lemma_unfold_rows(c, g, d, o);
      }
      lemma_drop_price(c, s, f, g, d, price);
  }

  /@ requires conditions: optimal(c, s, f.multiplier, f.bias, price);
     terminates \true;
     assigns \nothing;
     ensures admissible: admissible_matrix(c, s, f); @/
  void theorem_optimal_is_admissible(ref_channels c, ref_settings s, matrix_fit f, double price)
  {
      /@ assert entries: \forall integer o, j; 0 <= o < c.outputs && 0 <= j < c.inputs ==>
           stationary(c, s, f.multiplier, price, o, j) && admissible_entry(c, s, f, o, j); @/
      /@ assert biases: \forall integer o; 0 <= o < c.outputs ==> right_bias(c, s, f.multiplier, f.bias, o) &&
           (s.bias != 0 || (f.bias[o].re == 0 && f.bias[o].im == 0)); @/
  }
*/
