/* A field in a batch has the sums of the value that it holds. Proved in proofs/batch_lemmas.c. */
#ifndef PROOFS_BATCH_LEMMAS_H
#define PROOFS_BATCH_LEMMAS_H

#include "field_sums.h"
#include "gathered.h"

#include "fitted.h"

/*@ predicate same_measures{L}(double *field, ref_values u, integer n) =
      field_mean(field, n) == mean_of(u, n) && field_mean_square(field, n) == mean_square_of(u, n) &&
      field_variance(field, n) == variance_of(u, n) && mean_square_of(u, n) >= 0 && variance_of(u, n) >= 0;
*/

/*@ ghost
  /@ requires batch: valid_side(s, count) && in_samples(s, count, base, first) && n == points(s.grid);
     requires fields: holds_batch(fields, s, count, d, base, first) && 0 <= f < field_count(s, count);
     terminates \true;
     assigns \nothing;
     ensures inside: 0 <= f * n && f * n + n <= value_count(s, count);
     ensures same: same_measures(fields + f * n, batch_field(s, d, base, first, f), n); @/
  void lemma_batch_measures(const double *fields, ref_side s, int count, ref_samples d, int base, int first, int f,
                            int n);

  // In the words of ref_transform's contract, for one mode.
  /@ requires batch: valid_side(s, count) && in_samples(s, count, base, first) && total == field_count(s, count);
     requires fields: holds_batch(fields, s, count, d, base, first) && \valid_read(m);
     terminates \true;
     assigns \nothing;
     ensures re: \forall integer f; 0 <= f < total ==>
       coefficient_re(s.grid, m[f / total], fields + f % total * points(s.grid)) ==
       field_re(s.grid, *m, batch_field(s, d, base, first, f));
     ensures im: \forall integer f; 0 <= f < total ==>
       coefficient_im(s.grid, m[f / total], fields + f % total * points(s.grid)) ==
       field_im(s.grid, *m, batch_field(s, d, base, first, f)); @/
  void lemma_batch_coefficients(const double *fields, ref_side s, int count, ref_samples d, int base, int first,
                                const ref_frequency *m, int total);

  /@ requires place: valid_side(s, count) && 0 <= i < count && 0 <= j < s.channels;
     terminates \true;
     assigns \nothing;
     ensures inside: 0 <= i * s.channels && i * s.channels + j < field_count(s, count);
     ensures place: (i * s.channels + j) / s.channels == i && (i * s.channels + j) % s.channels == j; @/
  void lemma_field_number(ref_side s, int count, int i, int j);

  /@ requires pairs: valid_pairs(p);
     terminates \true;
     assigns \nothing;
     ensures count: \result == pair_count(p); @/
  int pair_count_value(ref_problem p);

  /@ requires mode: valid_pairs(p) && 0 <= k < p.mode_count && starts_mode(p, k, e);
     terminates \true;
     assigns \nothing;
     ensures inside: 0 <= e < e + pair_count(p) <= entry_count(p);
     ensures next: starts_mode(p, k + 1, e + pair_count(p));
     ensures last: k + 1 == p.mode_count ==> e + pair_count(p) == entry_count(p); @/
  void lemma_mode_inside(ref_problem p, int k, int e);

  /@ requires statistics: one_channel(p) && n >= 0 && gathered(s, p, d, n) && noise.points >= 1;
     terminates \true;
     assigns \nothing;
     ensures sizes: entry_count(p) == 3 * p.mode_count && channel_count(p) == 2;
     ensures signs: counted(s.pairs, p.mode_count) && valid_noise(s.energies[0], noise); @/
  void lemma_ready_to_solve(ref_statistics s, ref_problem p, ref_samples d, int n, ref_noise noise);

  // The sums over samples, unfolded for the prover that ignores recursive definitions.
  /@ terminates \true;
     assigns \nothing;
     ensures sums: sum_re(p, d, m, x, 0) == 0 && sum_im(p, d, m, x, 0) == 0 && sum_re(p, d, m, y, 0) == 0 &&
                   sum_im(p, d, m, y, 0) == 0;
     ensures products: pair_re(p, d, m, x, y, 0) == 0 && pair_im(p, d, m, x, y, 0) == 0; @/
  void lemma_no_fields(ref_problem p, ref_samples d, ref_frequency m, int x, int y);

  /@ requires sample: i >= 0;
     terminates \true;
     assigns \nothing;
     ensures count: (real)(i + 1) == (real)i + 1 && (real)i >= 0;
     ensures x: sum_re(p, d, m, x, i + 1) == sum_re(p, d, m, x, i) + sample_re(p, d, m, x, i) &&
                sum_im(p, d, m, x, i + 1) == sum_im(p, d, m, x, i) + sample_im(p, d, m, x, i);
     ensures y: sum_re(p, d, m, y, i + 1) == sum_re(p, d, m, y, i) + sample_re(p, d, m, y, i) &&
                sum_im(p, d, m, y, i + 1) == sum_im(p, d, m, y, i) + sample_im(p, d, m, y, i);
     ensures re: pair_re(p, d, m, x, y, i + 1) == pair_re(p, d, m, x, y, i) +
       inner_re(sample_re(p, d, m, x, i), sample_im(p, d, m, x, i), sample_re(p, d, m, y, i), sample_im(p, d, m, y, i));
     ensures im: pair_im(p, d, m, x, y, i + 1) == pair_im(p, d, m, x, y, i) +
       inner_im(sample_re(p, d, m, x, i), sample_im(p, d, m, x, i), sample_re(p, d, m, y, i),
                sample_im(p, d, m, y, i)); @/
  void lemma_next_field(ref_problem p, ref_samples d, ref_frequency m, int x, int y, int i);

  /@ requires sample: i >= 0;
     terminates \true;
     assigns \nothing;
     ensures energy:
       energy_of(p, d, c, i + 1) == energy_of(p, d, c, i) + mean_square_of(field_of(d, c, i), points(grid_of(p, c)));
     ensures spread:
       spread_of(p, d, c, i + 1) == spread_of(p, d, c, i) + variance_of(field_of(d, c, i), points(grid_of(p, c))); @/
  void lemma_next_energy(ref_problem p, ref_samples d, int c, int i);
*/

#endif
