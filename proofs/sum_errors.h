/* How errors grow from sums over a field to a coefficient. As in wave_errors.h, these are facts about real numbers,
 * and proofs/sum_errors.c proves them on the reals. */
#ifndef PROOFS_SUM_ERRORS_H
#define PROOFS_SUM_ERRORS_H

#include "coefficient_error.h"
#include "mean_removal.h"

/*@ predicate bounded_values{L}(double *u, integer n) = \forall integer x; 0 <= x < n ==> within(u[x], 0x1p298);
    predicate near_total{L}(real sum, ref_terms t, integer n) =
      within(sum - sum_of(t, n), 64 * 0x1p-53 * magnitudes(t, n));
    predicate near_table{L}(ref_wave w, ref_grid g, ref_frequency m, integer n) = \forall integer x; 0 <= x < n ==>
      near_entry(w.cosines[x], cos_turns(phase(g, m, x))) && near_entry(w.sines[x], sin_turns(phase(g, m, x)));

    // An exact value of at most `scale`, and a computed one that is within some roundoffs of that scale.
    predicate near_at_scale(real computed, real exact, real scale, real roundoffs) =
      0x1p-600 <= scale <= 0x1.01p298 && within(exact, scale) && within(computed - exact, roundoffs * 0x1p-53 * scale);

    // Of n magnitudes, in order.
    predicate near_plain_sum(real sum, real exact, real n) =
      0 <= exact <= 0x1p298 * n && within(sum, 0x1p340) && within(sum - exact, 0x1p-52 * n * (exact + 0x1p-900));
*/

/*@ ghost
  /@ requires field: n >= 1 && bounded_values(field, n);
     requires sum: values.a == field && values.a_shift == 0 && values.b == \null && near_total(sum, values, n);
     terminates \true;
     assigns \nothing;
     ensures range: in_range(sum);
     ensures error: near_at_scale(sum / n, field_mean(field, n), field_scale(field, n), 64); @/
  void lemma_mean_error(const double *field, int n, ref_terms values, double sum);

  /@ requires grid: valid_grid(g) && n == points(g) >= 1 && weight(g, m) != 0;
     requires field: bounded_values(field, n) && within(mean, 1.01 * field_scale(field, n));
     requires wave: near_table(wave, g, m, n);
     requires terms: centred_terms(even, field, mean, wave.cosines) && centred_terms(odd, field, mean, wave.sines);
     requires sums: near_total(cos_sum, even, n) && near_total(sin_sum, odd, n);
     terminates \true;
     assigns \nothing;
     ensures range: in_range(cos_sum) && in_range(sin_sum);
     ensures mean_mode: mean_mode(g, m) ==>
       near_at_scale(cos_sum / n + mean, against_cos(g, m, field, n) / n, field_scale(field, n), 436);
     ensures other_modes: !mean_mode(g, m) ==>
       near_at_scale(cos_sum / n, against_cos(g, m, field, n) / n, field_scale(field, n), 436);
     ensures sin: near_at_scale(sin_sum / n, against_sin(g, m, field, n) / n, field_scale(field, n), 436); @/
  void lemma_centred_error(ref_grid g, ref_frequency m, int n, const double *field, double mean, ref_wave wave,
                           ref_terms even, ref_terms odd, double cos_sum, double sin_sum);

  /@ requires weight: n == points(g) >= 1 && 0.0625 <= weight(g, m) <= 1 && one_rounding(w, weight(g, m));
     requires cos: near_at_scale(cos_mean, against_cos(g, m, field, n) / n, field_scale(field, n), 440);
     requires sin: near_at_scale(sin_mean, against_sin(g, m, field, n) / n, field_scale(field, n), 440);
     terminates \true;
     assigns \nothing;
     ensures re: near_at_scale(w * cos_mean, coefficient_re(g, m, field), field_scale(field, n), 442);
     ensures im: near_at_scale(w * sin_mean, -coefficient_im(g, m, field), field_scale(field, n), 442); @/
  void lemma_weighted_error(ref_grid g, ref_frequency m, int n, const double *field, double w, double cos_mean,
                            double sin_mean);

  /@ requires re: near_at_scale(re, coefficient_re(g, m, field), field_scale(field, points(g)), 444);
     requires im: near_at_scale(im, coefficient_im(g, m, field), field_scale(field, points(g)), 444);
     terminates \true;
     assigns \nothing;
     ensures disc: in_disc(re - coefficient_re(g, m, field), im - coefficient_im(g, m, field),
                           coefficient_error(field, points(g))); @/
  void lemma_modulus(ref_grid g, ref_frequency m, const double *field, double re, double im);

  /@ requires sum: x >= 0 && near_plain_sum(sum, magnitudes_sum(field, x), x);
     requires next: within(field[x], 0x1p298) && one_rounding(next, sum + \abs(field[x]));
     terminates \true;
     assigns \nothing;
     ensures next: near_plain_sum(next, magnitudes_sum(field, x + 1), x + 1); @/
  void lemma_next_magnitude(const double *field, int x, double sum, double next);

  /@ requires sum: n >= 1 && near_plain_sum(sum, magnitudes_sum(field, n), n);
     terminates \true;
     assigns \nothing;
     ensures error: near_at_scale(sum / n, field_mean_magnitude(field, n), field_scale(field, n), 0x1p32); @/
  void lemma_magnitude_error(const double *field, int n, double sum);
*/

#endif
