/* The errors lie above their tangent at f. Young's inequality splits each entry's slope towards g into its misfit and
   the noise between the two. */
#include "estimator_types.h"

#include "nearly_least_loss.h"
#include "row_lemmas.h"

/*@ // How much larger the squared norm of g is than that of f, over the first n entries.
    logic real growth{L}(matrix_fit f, matrix_fit g, integer n) =
      frobenius2(g.multiplier, n) - frobenius2(f.multiplier, n);

    logic real slope{L}(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, real price, integer o,
                        integer j) =
      \let a = f.multiplier + cell(c, o, j); \let b = g.multiplier + cell(c, o, j);
      inner_re(b->re - a->re, b->im - a->im, gradient_re(c, s, f.multiplier, price, o, j),
               gradient_im(c, s, f.multiplier, price, o, j));

    logic real entry_slack{L}(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, real price, real t,
                              integer o, integer j) =
      slack(entry_misfit(c, s, f.multiplier, price, o, j), entry_noise(c, s, f, g, o, j), t);
    logic real row_slack{L}(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, real price, real t,
                            integer o, integer n) =
      slack(row_misfit(c, s, f.multiplier, price, o, n), row_noise(c, s, f, g, o, n), t);
    logic real total_slack{L}(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, real t, integer n) =
      slack(1.5 * total_power(c, s, n), noise_between(c, s, f, g, n), t);

    predicate admissible_row{L}(ref_channels c, ref_settings s, matrix_fit g, integer o) =
      (s.bias != 0 || (g.bias[o].re == 0 && g.bias[o].im == 0)) &&
      \forall integer j; 0 <= j < c.inputs ==> admissible_entry(c, s, g.multiplier, o, j);

    predicate young(real x, real y, real re, real im, real power, real share, real t) =
      2 * inner_re(x, y, re, im) + slack(over_noise(re, im, power, share), share * power * square(x, y), t) >= 0;

    predicate slack_adds(real m, real n, real more_m, real more_n, real all_m, real all_n, real t) =
      all_m >= m + more_m && all_n == n + more_n ==> slack(all_m, all_n, t) >= slack(m, n, t) + slack(more_m, more_n, t);
*/

/*@ ghost
  /@ requires sign: t > 0;
     terminates \true;
     assigns \nothing;
     ensures none: slack(0, 0, t) == 0;
     ensures adds: \forall real m, n, more_m, more_n, all_m, all_n; slack_adds(m, n, more_m, more_n, all_m, all_n, t); @/
  void lemma_slack(double t) {}

  /@ requires sign: t > 0;
     terminates \true;
     assigns \nothing;
     ensures young: \forall real x, y, re, im, power, share;
       power > 0 && share > 0 ==> young(x, y, re, im, power, share, t); @/
  void lemma_young(double t) {}

  /@ requires signs: t > 0 && c.threshold[k] >= 0;
     requires fits: admissible_entry(c, s, f.multiplier, o, k) && admissible_entry(c, s, g.multiplier, o, k);
     terminates \true;
     assigns \nothing;
     ensures young: 2 * slope(c, s, f, g, price, o, k) + entry_slack(c, s, f, g, price, t, o, k) >= 0; @/
  void lemma_entry_slack(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, double price, double t, size_t o,
                         size_t k)
  {
      /@ assert still: !excites(c, s, k) ==> slope(c, s, f, g, price, o, k) == 0; @/
      /@ assert free: !excites(c, s, k) ==> entry_slack(c, s, f, g, price, t, o, k) == 0; @/
      /@ assert signs: excites(c, s, k) ==> input_power(c, s, k) > 0 && noise_share(c, s, k) > 0; @/
      lemma_young(t);
      /@ assert law: \let a = f.multiplier + cell(c, o, k); \let b = g.multiplier + cell(c, o, k);
           excites(c, s, k) ==> young(b->re - a->re, b->im - a->im, gradient_re(c, s, f.multiplier, price, o, k),
             gradient_im(c, s, f.multiplier, price, o, k), input_power(c, s, k), noise_share(c, s, k), t); @/
      /@ assert excited: excites(c, s, k) ==>
           2 * slope(c, s, f, g, price, o, k) + entry_slack(c, s, f, g, price, t, o, k) >= 0; @/
  }

  /@ requires sign: t > 0;
     terminates \true;
     assigns \nothing;
     ensures first: row_slack(c, s, f, g, price, t, o, 0) == 0;
     ensures next: row_slack(c, s, f, g, price, t, o, k + 1) >=
       row_slack(c, s, f, g, price, t, o, k) + entry_slack(c, s, f, g, price, t, o, k); @/
  void lemma_unfold_slack(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, double price, double t, size_t o,
                          size_t k)
  {
      /@ assert none: row_misfit(c, s, f.multiplier, price, o, 0) == 0 && row_noise(c, s, f, g, o, 0) == 0; @/
      /@ assert misfit: row_misfit(c, s, f.multiplier, price, o, k + 1) ==
           row_misfit(c, s, f.multiplier, price, o, k) + entry_misfit(c, s, f.multiplier, price, o, k); @/
      /@ assert noise: row_noise(c, s, f, g, o, k + 1) == row_noise(c, s, f, g, o, k) + entry_noise(c, s, f, g, o, k); @/
      lemma_slack(t);
      /@ assert adds: slack_adds(row_misfit(c, s, f.multiplier, price, o, k), row_noise(c, s, f, g, o, k),
           entry_misfit(c, s, f.multiplier, price, o, k), entry_noise(c, s, f, g, o, k),
           row_misfit(c, s, f.multiplier, price, o, k + 1), row_noise(c, s, f, g, o, k + 1), t); @/
  }

  /@ terminates \true;
     assigns \nothing;
     ensures next: frobenius2(a, cell(c, o, k + 1)) ==
       frobenius2(a, cell(c, o, k)) + square(a[cell(c, o, k)].re, a[cell(c, o, k)].im); @/
  void lemma_unfold_norm(ref_channels c, ref_complex *a, size_t o, size_t k)
  {
      /@ assert place: cell(c, o, k) >= 0 && cell(c, o, k + 1) == cell(c, o, k) + 1; @/
  }

  /@ requires places: readable_samples(c, d) && o < c.outputs && k < c.inputs;
     requires samples: channels_summarise(c, s, d) && right_bias(c, s, f.multiplier, f.bias, o);
     requires pull: pull >= 0 && pull == count_of(c.power[o]) * s.ridge + price;
     terminates \true;
     assigns \nothing;
     ensures gain: 2 * overlap(c, f, g, d, o, k + 1, d.count) + pull * growth(f, g, cell(c, o, k + 1)) >=
       2 * overlap(c, f, g, d, o, k, d.count) + pull * growth(f, g, cell(c, o, k)) +
       2 * slope(c, s, f, g, price, o, k); @/
  void lemma_entry(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d, double price,
                   double pull, size_t o, size_t k)
  {
      lemma_next_overlap(c, f, g, d, o, k);
      lemma_row_gradient(c, s, f, d, o, k);
      /@ assert sign: \let a = f.multiplier + cell(c, o, k); \let b = g.multiplier + cell(c, o, k);
           pull * square(b->re - a->re, b->im - a->im) >= 0; @/
      lemma_unfold_norm(c, f.multiplier, o, k);
      lemma_unfold_norm(c, g.multiplier, o, k);
      /@ assert gap: \let a = f.multiplier + cell(c, o, k); \let b = g.multiplier + cell(c, o, k);
           2 * overlap(c, f, g, d, o, k + 1, d.count) + pull * growth(f, g, cell(c, o, k + 1)) ==
           2 * overlap(c, f, g, d, o, k, d.count) + pull * growth(f, g, cell(c, o, k)) +
           2 * slope(c, s, f, g, price, o, k) + pull * square(b->re - a->re, b->im - a->im); @/
  }

  /@ requires places: readable_samples(c, d) && c.inputs >= 1 && o < c.outputs && valid_thresholds(c) && t > 0;
     requires samples: channels_summarise(c, s, d) && right_bias(c, s, f.multiplier, f.bias, o);
     requires pull: pull >= 0 && pull == count_of(c.power[o]) * s.ridge + price;
     requires fits: admissible_row(c, s, f, o) && admissible_row(c, s, g, o);
     terminates \true;
     assigns \nothing;
     ensures least: row_errors(c, f, d, o, d.count) + pull * growth(f, g, cell(c, o, 0)) <=
       row_errors(c, g, d, o, d.count) + pull * growth(f, g, cell(c, o, c.inputs)) +
       row_slack(c, s, f, g, price, t, o, c.inputs); @/
  void lemma_row(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d, double price,
                 double pull, double t, size_t o)
  {
      lemma_first_overlap(c, f, g, d, o);
      lemma_row_gradient(c, s, f, d, o, 0);
      /@ assert level: overlap(c, f, g, d, o, 0, d.count) == 0; @/
      lemma_unfold_slack(c, s, f, g, price, t, o, 0);
      /@ loop invariant range: 0 <= k <= c.inputs;
         loop invariant gain: 2 * overlap(c, f, g, d, o, k, d.count) + pull * growth(f, g, cell(c, o, k)) +
           row_slack(c, s, f, g, price, t, o, k) >= pull * growth(f, g, cell(c, o, 0));
         loop assigns k;
         loop variant c.inputs - k; @/
      for (size_t k = 0; k < c.inputs; k++) {
          lemma_entry(c, s, f, g, d, price, pull, o, k);
          lemma_entry_slack(c, s, f, g, price, t, o, k);
          lemma_unfold_slack(c, s, f, g, price, t, o, k);
      }
      lemma_convex(c, f, g, d, o);
  }

  /@ requires row: o < c.outputs && channels_summarise(c, s, d);
     requires answer: accepted(c, s, f.multiplier, price) && best_biases(c, s, f.multiplier, f.bias);
     requires rival: admissible_matrix(c, s, g);
     terminates \true;
     assigns \nothing;
     ensures count: count_of(c.power[o]) == d.count && right_bias(c, s, f.multiplier, f.bias, o);
     ensures misfit: row_misfit(c, s, f.multiplier, price, o, c.inputs) <= 1.5 * output_power(c, s, o);
     ensures answer: admissible_row(c, s, f, o);
     ensures rival: admissible_row(c, s, g, o); @/
  void lemma_pick_row(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d, double price,
                      size_t o)
  {
      /@ assert row: accepted_row(c, s, f.multiplier, price, o) && right_bias(c, s, f.multiplier, f.bias, o); @/
  }

  /@ terminates \true;
     assigns \nothing;
     ensures first: matrix_errors(c, f, d, 0) == 0 && frobenius2(f.multiplier, cell(c, 0, 0)) == 0;
     ensures next: matrix_errors(c, f, d, o + 1) == matrix_errors(c, f, d, o) + row_errors(c, f, d, o, d.count);
     ensures norm: frobenius2(f.multiplier, cell(c, o + 1, 0)) == frobenius2(f.multiplier, cell(c, o, c.inputs)); @/
  void lemma_unfold_rows(ref_channels c, matrix_fit f, mode_samples d, size_t o) {}

  /@ requires misfit: t > 0 && row_misfit(c, s, f.multiplier, price, o, c.inputs) <= 1.5 * output_power(c, s, o);
     terminates \true;
     assigns \nothing;
     ensures next: total_slack(c, s, f, g, t, o + 1) >=
       total_slack(c, s, f, g, t, o) + row_slack(c, s, f, g, price, t, o, c.inputs); @/
  void lemma_add_row(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, double price, double t, size_t o)
  {
      /@ assert power: total_power(c, s, o + 1) == total_power(c, s, o) + output_power(c, s, o); @/
      /@ assert noise: noise_between(c, s, f, g, o + 1) ==
           noise_between(c, s, f, g, o) + row_noise(c, s, f, g, o, c.inputs); @/
      lemma_slack(t);
      /@ assert adds: slack_adds(1.5 * total_power(c, s, o), noise_between(c, s, f, g, o),
           row_misfit(c, s, f.multiplier, price, o, c.inputs), row_noise(c, s, f, g, o, c.inputs),
           1.5 * total_power(c, s, o + 1), noise_between(c, s, f, g, o + 1), t); @/
  }

  /@ requires answer: accepted_size(frobenius2(f.multiplier, entries(c)), s, price, total_power(c, s, c.outputs));
     requires rival: within_bound(frobenius2(g.multiplier, entries(c)), s);
     terminates \true;
     assigns \nothing;
     ensures sign: price >= 0;
     ensures saving: price * growth(f, g, entries(c)) <= 0x1p-40 * \abs(total_power(c, s, c.outputs)); @/
  void lemma_price(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, double price) {}

  /@ requires count: (real)d.count >= 1;
     requires saving: price * growth(f, g, entries(c)) <= 0x1p-40 * \abs(total_power(c, s, c.outputs));
     requires least: matrix_errors(c, f, d, c.outputs) <= matrix_errors(c, g, d, c.outputs) +
       (d.count * s.ridge + price) * growth(f, g, entries(c)) + total_slack(c, s, f, g, t, c.outputs);
     terminates \true;
     assigns \nothing;
     ensures least: matrix_loss(c, s, f, d) <= matrix_loss(c, s, g, d) +
       (total_slack(c, s, f, g, t, c.outputs) + 0x1p-40 * \abs(total_power(c, s, c.outputs))) / d.count; @/
  void lemma_drop_price(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d, double price,
                        double t) {}

  void theorem_nearly_least_loss(ref_channels c, ref_settings s, matrix_fit f, matrix_fit g, mode_samples d,
                                 double price, double t)
  {
      /@ assert count: (real)d.count >= 1; @/
      lemma_price(c, s, f, g, price);
      double pull = (double)d.count * s.ridge + price;
      /@ assert pull: pull >= 0; @/
      lemma_unfold_rows(c, f, d, 0);
      lemma_unfold_rows(c, g, d, 0);
      /@ assert none: total_power(c, s, 0) == 0 && noise_between(c, s, f, g, 0) == 0; @/
      /@ assert no_slack: total_slack(c, s, f, g, t, 0) == 0; @/
      /@ loop invariant range: 0 <= o <= c.outputs;
         loop invariant least: matrix_errors(c, f, d, o) <=
           matrix_errors(c, g, d, o) + pull * growth(f, g, cell(c, o, 0)) + total_slack(c, s, f, g, t, o);
         loop assigns o;
         loop variant c.outputs - o; @/
      for (size_t o = 0; o < c.outputs; o++) {
          lemma_pick_row(c, s, f, g, d, price, o);
          lemma_row(c, s, f, g, d, price, pull, t, o);
          lemma_unfold_rows(c, f, d, o);
          lemma_unfold_rows(c, g, d, o);
          lemma_add_row(c, s, f, g, price, t, o);
      }
      lemma_drop_price(c, s, f, g, d, price, t);
  }
*/
