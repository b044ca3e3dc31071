/* If ref_optimality_residual returns zeros, the optimality conditions hold. */
#include "estimator_types.h"

#include "misfit.h"

/*@ predicate vanishes(real w, real re, real im) =
      weighted_inner(w, re, im, re, im) >= 0 &&
      (w > 0 && weighted_inner(w, re, im, re, im) == 0 ==> re == 0 && im == 0);

    predicate no_room(integer k, integer n, integer product) = k * n == product && -n < product < n ==> k == 0;

    logic real entry_misfit{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer o, integer j) =
      gg_term(c, s, a, price, o, j) + stray_term(c, s, a, o, j);
    logic real misfit{L}(ref_channels c, ref_settings s, ref_complex *a, real price, integer n) =
      gg_sum(c, s, a, price, n) + strays(c, s, a, n);
*/

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures roots: \forall real x; inverse_root(x) > 0;
     ensures squares: \forall real w, re, im; vanishes(w, re, im);
     ensures multiples: \forall integer k, n, product; no_room(k, n, product); @/
  void lemma_signs(void) {}

  /@ terminates \true;
     assigns \nothing;
     ensures sign: entry_misfit(c, s, a, price, o, j) >= 0;
     ensures zero: entry_misfit(c, s, a, price, o, j) == 0 ==> stationary(c, s, a, price, o, j); @/
  void lemma_entry_misfit(ref_channels c, ref_settings s, ref_complex *a, double price, size_t o, size_t j)
  {
      lemma_signs();
      /@ assert roots: inverse_root(input_power(c, s, j)) > 0 && inverse_root(moment_re(c.power[o], s.bias)) > 0; @/
      /@ assert weight: excites(c, s, j) ==> entry_weight(c, s, o, j) > 0; @/
      /@ assert square: vanishes(entry_weight(c, s, o, j), gradient_re(c, s, a, price, o, j),
                                 gradient_im(c, s, a, price, o, j)); @/
  }

  /@ requires column: j < c.inputs;
     terminates \true;
     assigns \nothing;
     ensures place: cell(c, o, j) / c.inputs == o && cell(c, o, j) % c.inputs == j; @/
  void lemma_place_of_cell(ref_channels c, size_t o, size_t j)
  {
      /@ assert signs: o >= 0 && j >= 0 && cell(c, o, j) >= 0; @/
      /@ assert whole: cell(c, o, j) == cell(c, o, j) / c.inputs * c.inputs + cell(c, o, j) % c.inputs; @/
      /@ assert rest: 0 <= cell(c, o, j) % c.inputs < c.inputs; @/
      lemma_signs();
      /@ assert same: no_room(cell(c, o, j) / c.inputs - o, c.inputs, j - cell(c, o, j) % c.inputs); @/
  }

  /@ requires column: j < c.inputs;
     terminates \true;
     assigns \nothing;
     ensures first: misfit(c, s, a, price, cell(c, 0, 0)) == 0;
     ensures next: misfit(c, s, a, price, cell(c, o, j + 1)) ==
       misfit(c, s, a, price, cell(c, o, j)) + entry_misfit(c, s, a, price, o, j); @/
  void lemma_unfold_misfit(ref_channels c, ref_settings s, ref_complex *a, double price, size_t o, size_t j)
  {
      /@ assert place: cell(c, o, j) >= 0 && cell(c, o, j + 1) == cell(c, o, j) + 1; @/
      lemma_place_of_cell(c, o, j);
  }

  /@ terminates \true;
     assigns \nothing;
     ensures grows: misfit(c, s, a, price, cell(c, o + 1, 0)) >= misfit(c, s, a, price, cell(c, o, 0));
     ensures zero: misfit(c, s, a, price, cell(c, o + 1, 0)) == misfit(c, s, a, price, cell(c, o, 0)) ==>
       \forall integer j; 0 <= j < c.inputs ==> stationary(c, s, a, price, o, j); @/
  void lemma_row_misfit(ref_channels c, ref_settings s, ref_complex *a, double price, size_t o)
  {
      /@ assert end: cell(c, o + 1, 0) == cell(c, o, c.inputs); @/
      /@ loop invariant range: 0 <= k <= c.inputs;
         loop invariant grows: misfit(c, s, a, price, cell(c, o, k)) >= misfit(c, s, a, price, cell(c, o, 0));
         loop invariant zero: misfit(c, s, a, price, cell(c, o, k)) == misfit(c, s, a, price, cell(c, o, 0)) ==>
           \forall integer j; 0 <= j < k ==> stationary(c, s, a, price, o, j);
         loop assigns k;
         loop variant c.inputs - k; @/
      for (size_t k = 0; k < c.inputs; k++) {
          lemma_unfold_misfit(c, s, a, price, o, k);
          lemma_entry_misfit(c, s, a, price, o, k);
      }
  }

  /@ terminates \true;
     assigns \nothing;
     ensures grows: bias_misfit(c, s, a, bias, o + 1) >= bias_misfit(c, s, a, bias, o);
     ensures zero: bias_misfit(c, s, a, bias, o + 1) == bias_misfit(c, s, a, bias, o) ==>
       right_bias(c, s, a, bias, o); @/
  void lemma_bias_misfit(ref_channels c, ref_settings s, ref_complex *a, ref_complex *bias, size_t o)
  {
      /@ assert next: bias_misfit(c, s, a, bias, o + 1) ==
           bias_misfit(c, s, a, bias, o) + bias_term(c, s, a, bias, o); @/
      lemma_signs();
      /@ assert roots: inverse_root(uncentred_re(c.power[o])) > 0 && inverse_root(count_of(c.power[o])) > 0; @/
      /@ assert weight: bias_weight(c.power[o]) > 0; @/
      /@ assert square: vanishes(bias_weight(c.power[o]), bias[o].re - row_bias_re(c, s, a, o),
                                 bias[o].im - row_bias_im(c, s, a, o)); @/
  }

  /@ requires signs: valid_settings(s) && price >= 0;
     terminates \true;
     assigns \nothing;
     ensures zero: \forall real norm2; bound_misfit(norm2, s, price) == 0 ==> meets_bound(norm2, s, price); @/
  void lemma_bound_misfit(ref_settings s, double price) {}

  // The four zeros are the four postconditions of ref_optimality_residual.
  /@ requires problem: c.inputs >= 1 && valid_settings(s) && price >= 0;
     requires gradient: gg_sum(c, s, a, price, entries(c)) == 0;
     requires bias: bias_misfit(c, s, a, bias, c.outputs) == 0;
     requires bound: bound_misfit(frobenius2(a, entries(c)), s, price) == 0;
     requires strays: strays(c, s, a, entries(c)) == 0;
     terminates \true;
     assigns \nothing;
     ensures conditions: optimal(c, s, a, bias, price); @/
  void theorem_zero_residual(ref_channels c, ref_settings s, ref_complex *a, ref_complex *bias, double price)
  {
      lemma_bound_misfit(s, price);
      /@ assert bound: meets_bound(frobenius2(a, entries(c)), s, price); @/
      lemma_unfold_misfit(c, s, a, price, 0, 0);
      /@ assert end: misfit(c, s, a, price, cell(c, c.outputs, 0)) == 0; @/
      /@ loop invariant range: 0 <= k <= c.outputs;
         loop invariant signs: misfit(c, s, a, price, cell(c, k, 0)) >= 0 && bias_misfit(c, s, a, bias, k) >= 0;
         loop invariant entries: misfit(c, s, a, price, cell(c, k, 0)) == 0 ==>
           \forall integer o, j; 0 <= o < k && 0 <= j < c.inputs ==> stationary(c, s, a, price, o, j);
         loop invariant biases: bias_misfit(c, s, a, bias, k) == 0 ==>
           \forall integer o; 0 <= o < k ==> right_bias(c, s, a, bias, o);
         loop assigns k;
         loop variant c.outputs - k; @/
      for (size_t k = 0; k < c.outputs; k++) {
          lemma_row_misfit(c, s, a, price, k);
          lemma_bias_misfit(c, s, a, bias, k);
      }
      /@ assert entries: all_stationary(c, s, a, price); @/
      /@ assert biases: best_biases(c, s, a, bias); @/
  }
*/
