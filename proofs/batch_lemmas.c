#include "batch_lemmas.h"
#include "division.h"
#include "grid_values.h"

/*@ ghost
  void lemma_no_fields(ref_problem p, ref_samples d, ref_frequency m, int x, int y) {}

  void lemma_next_field(ref_problem p, ref_samples d, ref_frequency m, int x, int y, int i) {}

  void lemma_next_energy(ref_problem p, ref_samples d, int c, int i) {}

  void theorem_no_samples(ref_statistics s, ref_problem p, ref_samples d)
  {
      /@ assert zero: (real)0 == 0.0; @/
      /@ assert pairs: \forall ref_moments sums, ref_frequency m, integer x, y;
           no_moments(sums) ==> sums_up(sums, p, d, m, x, y, 0); @/
      /@ assert all_pairs: pairs_gathered(s.pairs, p, d, 0, entry_count(p), 0); @/
  }

  int pair_count_value(ref_problem p)
  {
      int channels = p.input.channels + p.output.channels;
      /@ assert pairs: channels * p.input.channels == input_pairs(p); @/
      return channels * p.input.channels + p.output.channels;
  }

  void lemma_mode_inside(ref_problem p, int k, int e)
  {
      lemma_row_inside(k, p.mode_count, pair_count_value(p));
  }

  void lemma_ready_to_solve(ref_statistics s, ref_problem p, ref_samples d, int n, ref_noise noise)
  {
      /@ assert sizes: pair_count(p) == 3 && entry_count(p) == 3 * p.mode_count; @/
      /@ assert sign: (real)n >= 0; @/
      /@ assert energies: energies_gathered(s.energies, p, d, 0, 2, n); @/
      /@ assert energy: energy_sums(s.energies[0], p, d, 0, n); @/
      /@ assert counts: \forall integer e; 0 <= e < entry_count(p) ==> count_of(s.pairs[e]) == n; @/
  }

  void lemma_field_number(ref_side s, int count, int i, int j)
  {
      lemma_row_inside(i, count, s.channels);
      lemma_place_of_entry(i * s.channels + j, i, j, s.channels);
  }

  /@ requires batch: valid_side(s, count) && in_samples(s, count, base, first) && n == points(s.grid);
     requires fields: holds_batch(fields, s, count, d, base, first) && 0 <= f < field_count(s, count);
     terminates \true;
     assigns \nothing;
     ensures inside: 0 <= f * n && f * n + n <= value_count(s, count) && n >= 1;
     ensures value: \result == batch_field(s, d, base, first, f);
     ensures same: holds(fields + f * n, \result, n); @/
  static ref_values field_in_batch(const double *fields, ref_side s, int count, ref_samples d, int base, int first,
                                   int f, int n)
  {
      lemma_entry_inside(f, count, s.channels);
      lemma_row_inside(f, count * s.channels, n);
      ref_values u = d.channel[base + f % s.channels].sample[first + f / s.channels];
      int start = f * n;
      /@ loop invariant range: 0 <= x <= n;
         loop invariant same: holds(fields + start, u, x);
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          lemma_place_of_entry(start + x, f, x, n);
          /@ assert held: fields[start + x] == batch_value(s, d, base, first, start + x); @/
          /@ assert value: (fields + start)[x] == u.at[x]; @/
      }
      return u;
  }

  /@ requires field: n >= 1 && holds(field, u, n);
     terminates \true;
     assigns \nothing;
     ensures same: same_measures(field, u, n); @/
  static void lemma_same_measures(const double *field, ref_values u, int n)
  {
      /@ loop invariant range: 0 <= x <= n;
         loop invariant total: values_sum(field, x) == total_of(u, x);
         loop invariant squares: squares_about(field, 0.0, x) == squares_of(u, 0.0, x) >= 0;
         loop invariant spread: squares_about(field, mean_of(u, n), x) == squares_of(u, mean_of(u, n), x) >= 0;
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          /@ assert same: field[x] == u.at[x]; @/
          /@ assert sign: (u.at[x] - mean_of(u, n)) * (u.at[x] - mean_of(u, n)) >= 0; @/
      }
      /@ assert count: (real)n >= 1; @/
  }

  void lemma_batch_measures(const double *fields, ref_side s, int count, ref_samples d, int base, int first, int f,
                            int n)
  {
      ref_values u = field_in_batch(fields, s, count, d, base, first, f, n);
      lemma_same_measures(fields + f * n, u, n);
  }

  /@ requires field: n == points(g) && n >= 1 && holds(field, u, n);
     terminates \true;
     assigns \nothing;
     ensures re: coefficient_re(g, m, field) == field_re(g, m, u);
     ensures im: coefficient_im(g, m, field) == field_im(g, m, u); @/
  static void lemma_same_coefficient(ref_grid g, ref_frequency m, const double *field, ref_values u, int n)
  {
      /@ loop invariant range: 0 <= x <= n;
         loop invariant cos: against_cos(g, m, field, x) == cosine_sum(g, m, u, x);
         loop invariant sin: against_sin(g, m, field, x) == sine_sum(g, m, u, x);
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          /@ assert same: field[x] == u.at[x]; @/
      }
  }

  void lemma_batch_coefficients(const double *fields, ref_side s, int count, ref_samples d, int base, int first,
                                const ref_frequency *m, int total)
  {
      int n = points_value(s.grid, s.grid.axes);
      /@ loop invariant range: 0 <= j <= total;
         loop invariant re: \forall integer f; 0 <= f < j ==>
           coefficient_re(s.grid, m[f / total], fields + f % total * points(s.grid)) ==
           field_re(s.grid, *m, batch_field(s, d, base, first, f));
         loop invariant im: \forall integer f; 0 <= f < j ==>
           coefficient_im(s.grid, m[f / total], fields + f % total * points(s.grid)) ==
           field_im(s.grid, *m, batch_field(s, d, base, first, f));
         loop assigns j;
         loop variant total - j; @/
      for (int j = 0; j < total; j++) {
          lemma_place_of_entry(j, 0, j, total);
          ref_values u = field_in_batch(fields, s, count, d, base, first, j, n);
          lemma_same_coefficient(s.grid, *m, fields + j * n, u, n);
      }
  }
*/
