/* Each step of algebra is a lemma on its own, and the ghost functions below apply them to a field's sums. */
#include "sum_errors.h"
#include "grid_values.h"
#include "wave_lemmas.h"

/*@ // Over some points, `sum` and `magnitude` are of (value - mean) times the table, `waves` is of the exact wave,
    // `exact` of the value times that, `values` of |value|, and `means` of |mean| + 2^-600.
    predicate centred_sums(real mean, real sum, real magnitude, real waves, real exact, real values, real means) =
      within(sum + mean * waves - exact, 152 * 0x1p-53 * (values + means)) &&
      0 <= magnitude <= 1.001 * (values + means) && within(exact, values);
    predicate centred_term(real mean, real value, real entry, real wave) =
      centred_sums(mean, (value - mean) * entry, \abs((value - mean) * entry) + 0x1p-600, wave, value * wave,
                   \abs(value), \abs(mean) + 0x1p-600);

    // near_at_scale, before dividing by n and restoring a mean.
    predicate near_in_total(real sum, real restored, real exact, real scale, real n, real roundoffs) =
      n >= 1 && 0x1p-600 <= scale <= 0x1.01p298 && within(exact, scale * n) &&
      within(sum + restored * n - exact, roundoffs * 0x1p-53 * (scale * n));

    lemma cosine_size: \forall real t; -1 <= cos_turns(t) <= 1;
    lemma sine_size: \forall real t; -1 <= sin_turns(t) <= 1;

    lemma one_term: \forall real mean, value, entry, wave;
      near_entry(entry, wave) && -1 <= wave <= 1 ==> centred_term(mean, value, entry, wave);

    lemma next_term: \forall real mean, value, entry, wave, sum, magnitude, waves, exact, values, means,
                                  sum2, magnitude2, waves2, exact2, values2, means2;
      centred_sums(mean, sum, magnitude, waves, exact, values, means) && centred_term(mean, value, entry, wave) &&
      sum2 == sum + (value - mean) * entry && magnitude2 == magnitude + \abs((value - mean) * entry) + 0x1p-600 &&
      waves2 == waves + wave && exact2 == exact + value * wave &&
      values2 == values + \abs(value) && means2 == means + \abs(mean) + 0x1p-600 ==>
      centred_sums(mean, sum2, magnitude2, waves2, exact2, values2, means2);

    lemma averaged: \forall real sum, restored, exact, scale, n, roundoffs, mean, exact_mean;
      near_in_total(sum, restored, exact, scale, n, roundoffs) && mean == sum / n + restored &&
      exact_mean == exact / n ==> near_at_scale(mean, exact_mean, scale, roundoffs);

    lemma weighted: \forall real mean, exact_mean, scale, w, weight, part, exact_part;
      near_at_scale(mean, exact_mean, scale, 440) && one_rounding(w, weight) && 0.0625 <= weight <= 1 &&
      part == w * mean && exact_part == weight * exact_mean ==> near_at_scale(part, exact_part, scale, 442);

    lemma square_in_disc: \forall real re, im, radius;
      \abs(re) <= 0.7 * radius && \abs(im) <= 0.7 * radius ==> in_disc(re, im, radius);
*/

/*@ predicate centred_cosines{L}(ref_grid g, ref_frequency m, double *u, ref_terms t, integer n, real means) =
      centred_sums(t.a_shift, sum_of(t, n), magnitudes(t, n), wave_sum_re(g, m, g.axes, 0, n), against_cos(g, m, u, n),
                   magnitudes_sum(u, n), means);
    predicate centred_sines{L}(ref_grid g, ref_frequency m, double *u, ref_terms t, integer n, real means) =
      centred_sums(t.a_shift, sum_of(t, n), magnitudes(t, n), wave_sum_im(g, m, g.axes, 0, n), against_sin(g, m, u, n),
                   magnitudes_sum(u, n), means);
*/

/*@ ghost
  /@ requires field: n >= 1 && bounded_values(field, n);
     terminates \true;
     assigns \nothing;
     ensures size: 0x1p-600 <= field_scale(field, n) <= 0x1.01p298;
     ensures count: 1 <= (real)n <= 0x1p31 && 0 <= magnitudes_sum(field, n) <= 0x1p329;
     ensures total: field_scale(field, n) * n == magnitudes_sum(field, n) + 0x1p-600 * n; @/
  static void lemma_scale(const double *field, int n)
  {
      /@ loop invariant range: 0 <= x <= n;
         loop invariant size: 0 <= magnitudes_sum(field, x) <= 0x1p298 * x;
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          /@ assert next: magnitudes_sum(field, x + 1) == magnitudes_sum(field, x) + \abs(field[x]); @/
          /@ assert value: within(field[x], 0x1p298); @/
      }
      /@ assert count: (real)n >= 1; @/
  }

  /@ requires values: x >= 0 && values.a == field && values.a_shift == 0 && values.b == \null;
     terminates \true;
     assigns \nothing;
     ensures sum: sum_of(values, x + 1) == sum_of(values, x) + field[x];
     ensures values: values_sum(field, x + 1) == values_sum(field, x) + field[x];
     ensures terms: magnitudes(values, x + 1) == magnitudes(values, x) + \abs(field[x]) + 0x1p-600;
     ensures size: magnitudes_sum(field, x + 1) == magnitudes_sum(field, x) + \abs(field[x]); @/
  static void lemma_next_of_values(const double *field, int x, ref_terms values)
  {
      /@ assert sum: sum_of(values, x + 1) == sum_of(values, x) + term(values, x); @/
      /@ assert terms: magnitudes(values, x + 1) == magnitudes(values, x) + magnitude(values, x); @/
  }

  void lemma_mean_error(const double *field, int n, ref_terms values, double sum)
  {
      /@ loop invariant range: 0 <= x <= n;
         loop invariant sum: sum_of(values, x) == values_sum(field, x);
         loop invariant terms: magnitudes(values, x) == magnitudes_sum(field, x) + 0x1p-600 * x;
         loop invariant size: \abs(values_sum(field, x)) <= magnitudes_sum(field, x);
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++)
          lemma_next_of_values(field, x, values);
      lemma_scale(field, n);
      /@ assert total: near_in_total(sum, 0, values_sum(field, n), field_scale(field, n), n, 64); @/
  }

  /@ terminates \true;
     assigns \nothing;
     ensures terms: sum_of(even, 0) == 0 && magnitudes(even, 0) == 0 && sum_of(odd, 0) == 0 && magnitudes(odd, 0) == 0;
     ensures field: against_cos(g, m, field, 0) == 0 && against_sin(g, m, field, 0) == 0 &&
                    magnitudes_sum(field, 0) == 0; @/
  static void lemma_no_terms(ref_grid g, ref_frequency m, const double *field, ref_terms even, ref_terms odd) {}

  /@ requires point: x >= 0 && centred_terms(terms, field, mean, table);
     terminates \true;
     assigns \nothing;
     ensures sum: sum_of(terms, x + 1) == sum_of(terms, x) + (field[x] - mean) * table[x];
     ensures terms: magnitudes(terms, x + 1) == magnitudes(terms, x) + \abs((field[x] - mean) * table[x]) + 0x1p-600;
     ensures size: magnitudes_sum(field, x + 1) == magnitudes_sum(field, x) + \abs(field[x]); @/
  static void lemma_next_term(const double *field, int x, double mean, const double *table, ref_terms terms)
  {
      /@ assert sum: sum_of(terms, x + 1) == sum_of(terms, x) + term(terms, x); @/
      /@ assert terms: magnitudes(terms, x + 1) == magnitudes(terms, x) + magnitude(terms, x); @/
  }

  /@ requires grid: valid_grid(g) && n >= 0 && near_table(wave, g, m, n);
     requires terms: centred_terms(even, field, mean, wave.cosines) && centred_terms(odd, field, mean, wave.sines);
     terminates \true;
     assigns \nothing;
     ensures means: \result == n * (\abs(mean) + 0x1p-600);
     ensures cos: centred_cosines(g, m, field, even, n, \result);
     ensures sin: centred_sines(g, m, field, odd, n, \result); @/
  static double lemma_centred_sums(ref_grid g, ref_frequency m, int n, const double *field, double mean, ref_wave wave,
                                   ref_terms even, ref_terms odd)
  {
      double each = (mean < 0 ? -mean : mean) + 0x1p-600, means = 0;
      lemma_no_points(g, m, g.axes, 0);
      lemma_no_terms(g, m, field, even, odd);
      /@ loop invariant range: 0 <= x <= n;
         loop invariant means: means == x * each;
         loop invariant cos: centred_cosines(g, m, field, even, x, means);
         loop invariant sin: centred_sines(g, m, field, odd, x, means);
         loop assigns x, means;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          /@ assert cos: centred_term(mean, field[x], wave.cosines[x], cos_turns(phase(g, m, x))); @/
          /@ assert sin: centred_term(mean, field[x], wave.sines[x], sin_turns(phase(g, m, x))); @/
          lemma_next_term(field, x, mean, wave.cosines, even);
          lemma_next_term(field, x, mean, wave.sines, odd);
          lemma_next_value(g, m, field, x);
          lemma_next_point(g, m, g.axes, 0, x, phase_value(g, m, x, g.axes));
          means += each;
      }
      return means;
  }

  void lemma_centred_error(ref_grid g, ref_frequency m, int n, const double *field, double mean, ref_wave wave,
                           ref_terms even, ref_terms odd, double cos_sum, double sin_sum)
  {
      lemma_scale(field, n);
      /@ assert mean: n * (\abs(mean) + 0x1p-600) <= 1.01 * (field_scale(field, n) * n) + 0x1p-600 * n; @/
      /@ assert total: n * (\abs(mean) + 0x1p-600) <= 0x1p331 && within(mean * n, 0x1p331); @/
      lemma_centred_sums(g, m, n, field, mean, wave, even, odd);
      lemma_kept_wave_sum(g, m, n);
      /@ assert restored: within(mean * wave_sum_re(g, m, g.axes, 0, n), 0x1p331); @/
      /@ assert mean_mode: mean_mode(g, m) ==>
           near_in_total(cos_sum, mean, against_cos(g, m, field, n), field_scale(field, n), n, 436); @/
      /@ assert other_modes: !mean_mode(g, m) ==>
           near_in_total(cos_sum, 0, against_cos(g, m, field, n), field_scale(field, n), n, 436); @/
      /@ assert sin: near_in_total(sin_sum, 0, against_sin(g, m, field, n), field_scale(field, n), n, 436); @/
  }

  void lemma_weighted_error(ref_grid g, ref_frequency m, int n, const double *field, double w, double cos_mean,
                            double sin_mean)
  {
  }

  void lemma_modulus(ref_grid g, ref_frequency m, const double *field, double re, double im)
  {
      /@ assert re: \abs(re - coefficient_re(g, m, field)) <= 0.7 * coefficient_error(field, points(g)); @/
      /@ assert im: \abs(im - coefficient_im(g, m, field)) <= 0.7 * coefficient_error(field, points(g)); @/
  }

  void lemma_next_magnitude(const double *field, int x, double sum, double next)
  {
      /@ assert next: magnitudes_sum(field, x + 1) == magnitudes_sum(field, x) + \abs(field[x]); @/
      /@ assert count: 0 <= (real)x <= 0x1p31 && (real)(x + 1) == x + 1.0; @/
      /@ assert earlier: x * magnitudes_sum(field, x) <= 0x1p31 * magnitudes_sum(field, x); @/
      /@ assert growth: (x + 1) * magnitudes_sum(field, x + 1) >=
                        x * magnitudes_sum(field, x) + magnitudes_sum(field, x + 1); @/
  }

  void lemma_magnitude_error(const double *field, int n, double sum)
  {
      /@ assert count: 1 <= (real)n <= 0x1p31; @/
  }
*/
