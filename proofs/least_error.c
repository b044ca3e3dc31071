/* theorem_grid_error splits the error by mode, and on each the closed form has the least cost. */
#include "least_error.h"
#include "batch_lemmas.h"
#include "division.h"
#include "least_cost.h"
#include "mean_mode.h"
#include "prediction_lemmas.h"

/*@ logic real expanded_on{L}(ref_problem p, ref_complex z, ref_complex b, ref_samples d, integer k, integer n) =
      \let m = p.modes[k];
      expansion(z, b, n, pair_re(p, d, m, 0, 0, n), pair_re(p, d, m, 1, 0, n), pair_im(p, d, m, 1, 0, n),
                sum_re(p, d, m, 0, n), sum_im(p, d, m, 0, n), sum_re(p, d, m, 1, n), sum_im(p, d, m, 1, n));

    predicate equal(ref_complex a, ref_complex b) = a.re == b.re && a.im == b.im;
    predicate is_mode_of(ref_complex z, ref_complex b, ref_problem p, ref_model f, integer k) =
      equal(z, factor_of(p, f, k, 0, 0)) && equal(b, bias_of(p, f, k, 0));

    predicate mode_sums{L}(ref_moments gram, ref_moments cross, ref_problem p, ref_samples d, integer k, integer n) =
      sums_up(gram, p, d, p.modes[k], 0, 0, n) && sums_up(cross, p, d, p.modes[k], 1, 0, n);

    // Mode k's part of n times the loss.
    logic real part_of{L}(ref_problem p, ref_model f, ref_samples d, integer k, integer n, ref_settings s) =
      n * s.ridge * modulus2(factor_of(p, f, k, 0, 0)) - mode_gain(p, f, d, 0, k, n);
*/

/*@ ghost
  /@ requires mode: one_channel(p) && is_mode_of(z, b, p, f, k) && i >= 0;
     terminates \true;
     assigns \nothing;
     ensures next: \let m = p.modes[k];
       \let v_re = sample_re(p, d, m, 0, i); \let v_im = sample_im(p, d, m, 0, i);
       mode_errors(p, f, d, 0, k, i + 1) == mode_errors(p, f, d, 0, k, i) +
         square(times_re(z.re, z.im, v_re, v_im) + b.re - sample_re(p, d, m, 1, i),
                times_im(z.re, z.im, v_re, v_im) + b.im - sample_im(p, d, m, 1, i)); @/
  static void lemma_next_error_on_mode(ref_problem p, ref_model f, ref_samples d, int k, ref_complex z, ref_complex b,
                                       int i)
  {
      /@ assert none: row_re(p, f, d, i, 0, k, 0) == 0 && row_im(p, f, d, i, 0, k, 0) == 0; @/
      lemma_next_input(p, f, d, i, 0, k, 0);
      /@ assert next: mode_errors(p, f, d, 0, k, i + 1) == mode_errors(p, f, d, 0, k, i) +
           square(mapped_re(p, f, d, i, 0, k) - sample_re(p, d, p.modes[k], p.input.channels, i),
                  mapped_im(p, f, d, i, 0, k) - sample_im(p, d, p.modes[k], p.input.channels, i)); @/
  }

  /@ requires mode: one_channel(p) && \valid_read(p.modes + k) && is_mode_of(z, b, p, f, k) && n >= 0;
     terminates \true;
     assigns \nothing;
     ensures sums: mode_errors(p, f, d, 0, k, n) ==
       expanded_on(p, z, b, d, k, n) + pair_re(p, d, p.modes[k], 1, 1, n); @/
  static void lemma_expand_mode(ref_problem p, ref_model f, ref_samples d, int k, ref_complex z, ref_complex b, int n)
  {
      ref_frequency m = p.modes[k];
      /@ assert none: mode_errors(p, f, d, 0, k, 0) == 0 && (real)0 == 0.0; @/
      lemma_no_fields(p, d, m, 0, 0);
      lemma_no_fields(p, d, m, 1, 0);
      lemma_no_fields(p, d, m, 1, 1);
      /@ loop invariant range: 0 <= i <= n;
         loop invariant sums: mode_errors(p, f, d, 0, k, i) ==
           expanded_on(p, z, b, d, k, i) + pair_re(p, d, m, 1, 1, i);
         loop assigns i;
         loop variant n - i; @/
      for (int i = 0; i < n; i++) {
          lemma_next_error_on_mode(p, f, d, k, z, b, i);
          lemma_next_field(p, d, m, 0, 0, i);
          lemma_next_field(p, d, m, 1, 0, i);
          lemma_next_field(p, d, m, 1, 1, i);
      }
  }

  /@ requires mode: one_channel(p) && \valid_read(p.modes + k) && n >= 1 && mode_sums(gram, cross, p, d, k, n);
     requires fit: is_mode_of(z, b, p, f, k);
     terminates \true;
     assigns \nothing;
     ensures cost: part_of(p, f, d, k, n, s) == cost(z, b, gram, cross, s); @/
  static void lemma_part_is_cost(ref_problem p, ref_model f, ref_samples d, int k, int n, ref_moments gram,
                                 ref_moments cross, ref_settings s, ref_complex z, ref_complex b)
  {
      /@ assert sums: expanded_on(p, z, b, d, k, n) == moment_expansion(z, b, gram, cross); @/
      /@ assert ridge: n * s.ridge * modulus2(factor_of(p, f, k, 0, 0)) == cross.count * s.ridge * modulus2(z); @/
      lemma_expand_mode(p, f, d, k, z, b, n);
      /@ assert gain: mode_gain(p, f, d, 0, k, n) == -expanded_on(p, z, b, d, k, n); @/
  }

  /@ requires mode: one_channel(p) && \valid_read(p.modes + k) && n >= 1 && mode_sums(gram, cross, p, d, k, n);
     requires settings: valid_settings(s) && threshold >= 0;
     requires fit: is_mode_of(z, b, p, f, k) && solves(z, b, gram, cross, threshold, s);
     requires rival: is_mode_of(rival_z, rival_b, p, rival, k) && admissible(rival_z, rival_b, gram, threshold, s);
     terminates \true;
     assigns \nothing;
     ensures admissible: admissible(factor_of(p, f, k, 0, 0), bias_of(p, f, k, 0), gram, threshold, s);
     ensures least: part_of(p, f, d, k, n, s) <= part_of(p, rival, d, k, n, s); @/
  static void lemma_least_part(ref_problem p, ref_model f, ref_model rival, ref_samples d, int k, int n,
                               ref_moments gram, ref_moments cross, double threshold, ref_settings s, ref_complex z,
                               ref_complex b, ref_complex rival_z, ref_complex rival_b)
  {
      /@ assert count: (real)n >= 1; @/
      lemma_least_cost(z, b, rival_z, rival_b, gram, cross, threshold, s);
      lemma_part_is_cost(p, f, d, k, n, gram, cross, s, z, b);
      lemma_part_is_cost(p, rival, d, k, n, gram, cross, s, rival_z, rival_b);
  }

  /@ requires problem: resolved(p) && n >= 1 && mode_sums(gram, cross, p, d, 0, n);
     requires fit: solves(z, b, gram, cross, threshold, s);
     terminates \true;
     assigns \nothing;
     ensures zero: z.im == 0 && b.im == 0; @/
  static void lemma_fit_is_real(ref_problem p, ref_samples d, int n, ref_moments gram, ref_moments cross,
                                double threshold, ref_settings s, ref_complex z, ref_complex b)
  {
      /@ assert count: (real)n >= 1; @/
      lemma_sums_are_real(p, d, 1, 0, n);
      /@ assert means: cross.mean_x.im == 0 && cross.mean_y.im == 0; @/
      /@ assert product: moment_im(cross, s.bias) == 0; @/
      /@ assert multiplier: z.im == 0; @/
  }

  // Ghost code cannot call ref_threshold.
  /@ requires signs: valid_noise(e, noise);
     terminates \true;
     assigns \nothing;
     ensures value: \result == threshold_of(e, noise, k) && \result >= 0; @/
  static double threshold_value(ref_energy e, ref_noise noise, int k)
  {
      double r = noise.roundoff, u = r < 0x1p-24 ? r : 0x1p-24;
      if (noise.rcond > 0)
          return noise.rcond * noise.rcond * e.energy;
      return 256 * (u * u * (k == 0 ? e.energy : e.spread) + r * r * e.energy / noise.points);
  }

  /@ requires mode: one_channel(p) && k >= 0 && 0 <= x <= 1 && e == 3 * k + x && entry_sums(sums, p, d, e, n);
     terminates \true;
     assigns \nothing;
     ensures sums: sums_up(sums, p, d, p.modes[k], x, 0, n); @/
  static void lemma_three_pairs(ref_moments sums, ref_problem p, ref_samples d, int k, int x, int e, int n)
  {
      /@ assert sizes: input_pairs(p) == 2 && pair_count(p) == 3; @/
      lemma_place_of_entry(e, k, x, 3);
      lemma_place_of_entry(x, x, 0, p.input.channels);
      /@ assert mode: e / pair_count(p) == k; @/
      /@ assert channels: pair_x(p, e % pair_count(p)) == x && pair_y(p, e % pair_count(p)) == 0; @/
  }

  /@ requires mode: one_channel(p) && 0 <= k < p.mode_count && room_for_statistics(s, p) && gathered(s, p, d, n);
     terminates \true;
     assigns \nothing;
     ensures room: 3 * k + 2 < INT_MAX && \valid(s.pairs + 3 * k) && \valid(s.pairs + (3 * k + 1)) &&
       \valid(s.energies);
     ensures gram: sums_up(s.pairs[3 * k], p, d, p.modes[k], 0, 0, n);
     ensures cross: sums_up(s.pairs[3 * k + 1], p, d, p.modes[k], 1, 0, n); @/
  static void lemma_sums_of_mode(ref_problem p, ref_samples d, int n, ref_statistics s, int k)
  {
      /@ assert sizes: pair_count(p) == 3 && entry_count(p) == 3 * p.mode_count; @/
      lemma_three_pairs(s.pairs[3 * k], p, d, k, 0, 3 * k, n);
      lemma_three_pairs(s.pairs[3 * k + 1], p, d, k, 1, 3 * k + 1, n);
  }

  /@ requires mode: one_channel(p) && 0 <= k < p.mode_count && holds_model(multiplier, bias, p, f);
     terminates \true;
     assigns \nothing;
     ensures room: \valid_read(multiplier + k) && \valid_read(bias + k);
     ensures same: is_mode_of(multiplier[k], bias[k], p, f, k); @/
  static void lemma_held_mode(ref_problem p, const ref_complex *multiplier, const ref_complex *bias, ref_model f, int k)
  {
      /@ assert sizes: row_count(p) == p.mode_count && factor_count(p) == p.mode_count; @/
      /@ assert multiplier: multiplier[k].re == entry_of(f.multiplier, k).re &&
           multiplier[k].im == entry_of(f.multiplier, k).im; @/
      /@ assert bias: bias[k].re == entry_of(f.bias, k).re && bias[k].im == entry_of(f.bias, k).im; @/
  }

  /@ requires problem: resolved(p) && one_channel(p) && room_for_statistics(s, p) && n >= 1 && 0 <= k < p.mode_count;
     requires settings: valid_settings(settings) && noise.points >= 1;
     requires statistics: gathered(s, p, d, n);
     requires closed_form: fitted(multiplier, bias, s.pairs, s.energies[0], noise, settings, p.mode_count);
     requires model: holds_model(multiplier, bias, p, f);
     requires rival: admissible_on(p, rival, s, noise, settings, k);
     terminates \true;
     assigns \nothing;
     ensures admissible: admissible_on(p, f, s, noise, settings, k);
     ensures mean: k == 0 ==> real_on_mean(p, f, 0);
     ensures least: part_of(p, f, d, k, n, settings) <= part_of(p, rival, d, k, n, settings); @/
  static void lemma_least_on_mode(ref_problem p, ref_settings settings, ref_noise noise, ref_samples d, int n,
                                  ref_statistics s, const ref_complex *multiplier, const ref_complex *bias, ref_model f,
                                  ref_model rival, int k)
  {
      lemma_ready_to_solve(s, p, d, n, noise);
      lemma_sums_of_mode(p, d, n, s, k);
      lemma_held_mode(p, multiplier, bias, f, k);
      double threshold = threshold_value(s.energies[0], noise, k);
      ref_moments gram = s.pairs[3 * k], cross = s.pairs[3 * k + 1];
      ref_complex z = multiplier[k], b = bias[k], rival_z = rival.multiplier.at[k], rival_b = rival.bias.at[k];
      /@ assert solves: solves(z, b, gram, cross, threshold, settings); @/
      /@ assert rival: is_mode_of(rival_z, rival_b, p, rival, k); @/
      lemma_least_part(p, f, rival, d, k, n, gram, cross, threshold, settings, z, b, rival_z, rival_b);
      if (k == 0)
          lemma_fit_is_real(p, d, n, gram, cross, threshold, settings, z, b);
  }

  /@ requires mode: k >= 0;
     terminates \true;
     assigns \nothing;
     ensures none: size_of(p, f, 0) == 0 && gain(p, f, d, 0, n, 0) == 0;
     ensures next: n * s.ridge * size_of(p, f, k + 1) - gain(p, f, d, 0, n, k + 1) ==
       n * s.ridge * size_of(p, f, k) - gain(p, f, d, 0, n, k) + share(k) * part_of(p, f, d, k, n, s); @/
  static void lemma_next_part(ref_problem p, ref_model f, ref_samples d, int n, ref_settings s, int k)
  {
      /@ assert size: size_of(p, f, k + 1) == size_of(p, f, k) + share(k) * modulus2(factor_of(p, f, k, 0, 0)); @/
      /@ assert gain: gain(p, f, d, 0, n, k + 1) == gain(p, f, d, 0, n, k) + share(k) * mode_gain(p, f, d, 0, k, n); @/
  }

  /@ requires count: n >= 1;
     requires least: field_errors(p, f, d, 0, p.mode_count, n) + n * s.ridge * size_of(p, f, p.mode_count) <=
                     field_errors(p, rival, d, 0, p.mode_count, n) + n * s.ridge * size_of(p, rival, p.mode_count);
     terminates \true;
     assigns \nothing;
     ensures least: grid_loss(p, f, d, n, s) <= grid_loss(p, rival, d, n, s); @/
  static void lemma_mean_over_samples(ref_problem p, ref_model f, ref_model rival, ref_samples d, int n, ref_settings s)
  {
      /@ assert count: (real)n >= 1; @/
  }

  void theorem_least_error(ref_problem p, ref_settings settings, ref_noise noise, ref_samples d, int n,
                           ref_statistics s, const ref_complex *multiplier, const ref_complex *bias, ref_model f,
                           ref_model rival)
  {
      lemma_next_part(p, f, d, n, settings, 0);
      lemma_next_part(p, rival, d, n, settings, 0);
      /@ loop invariant range: 0 <= k <= p.mode_count;
         loop invariant admissible: \forall integer j; 0 <= j < k ==> admissible_on(p, f, s, noise, settings, j);
         loop invariant mean: k > 0 ==> real_on_mean(p, f, 0);
         loop invariant least: n * settings.ridge * size_of(p, f, k) - gain(p, f, d, 0, n, k) <=
                               n * settings.ridge * size_of(p, rival, k) - gain(p, rival, d, 0, n, k);
         loop assigns k;
         loop variant p.mode_count - k; @/
      for (int k = 0; k < p.mode_count; k++) {
          lemma_least_on_mode(p, settings, noise, d, n, s, multiplier, bias, f, rival, k);
          /@ assert shared: share(k) * part_of(p, f, d, k, n, settings) <=
               share(k) * part_of(p, rival, d, k, n, settings); @/
          lemma_next_part(p, f, d, n, settings, k);
          lemma_next_part(p, rival, d, n, settings, k);
      }
      theorem_grid_error(p, f, d, 0, n);
      theorem_grid_error(p, rival, d, 0, n);
      lemma_mean_over_samples(p, f, rival, d, n, settings);
  }
*/
