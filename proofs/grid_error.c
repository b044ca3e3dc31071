/* By induction on the modes, and for each on the samples. */
#include "grid_error.h"
#include "batch_lemmas.h"
#include "mean_mode.h"
#include "one_more_mode.h"

/*@ ghost
  /@ requires sample: i >= 0;
     terminates \true;
     assigns \nothing;
     ensures none: field_errors(p, f, d, o, k, 0) == 0;
     ensures next: field_errors(p, f, d, o, k, i + 1) ==
       field_errors(p, f, d, o, k, i) + field_error(p, f, d, i, o, k); @/
  static void lemma_next_sample_error(ref_problem p, ref_model f, ref_samples d, int o, int k, int i) {}

  /@ requires sample: i >= 0 && p.input.channels >= 1 && 0 <= o <= INT_MAX - p.input.channels &&
       \valid_read(p.modes + k);
     terminates \true;
     assigns \nothing;
     ensures none: mode_gain(p, f, d, o, k, 0) == 0;
     ensures next: mode_gain(p, f, d, o, k, i + 1) == mode_gain(p, f, d, o, k, i) + field_gain(p, f, d, i, o, k); @/
  static void lemma_next_gain(ref_problem p, ref_model f, ref_samples d, int o, int k, int i)
  {
      int c = p.input.channels + o;
      lemma_next_field(p, d, p.modes[k], c, c, i);
      /@ assert none: pair_re(p, d, p.modes[k], c, c, 0) == 0 && mode_errors(p, f, d, o, k, 0) == 0; @/
      /@ assert next: mode_errors(p, f, d, o, k, i + 1) == mode_errors(p, f, d, o, k, i) +
           square(mapped_re(p, f, d, i, o, k) - sample_re(p, d, p.modes[k], c, i),
                  mapped_im(p, f, d, i, o, k) - sample_im(p, d, p.modes[k], c, i)); @/
  }

  /@ requires problem: resolved(p) && n >= 0 && 0 <= o <= INT_MAX - p.input.channels && real_on_mean(p, f, o);
     requires mode: 0 <= k < p.mode_count;
     terminates \true;
     assigns \nothing;
     ensures less: field_errors(p, f, d, o, k + 1, n) ==
       field_errors(p, f, d, o, k, n) - share(k) * mode_gain(p, f, d, o, k, n); @/
  static void lemma_mode_gains(ref_problem p, ref_model f, ref_samples d, int o, int k, int n)
  {
      lemma_next_sample_error(p, f, d, o, k, 0);
      lemma_next_sample_error(p, f, d, o, k + 1, 0);
      lemma_next_gain(p, f, d, o, k, 0);
      /@ loop invariant range: 0 <= i <= n;
         loop invariant less: field_errors(p, f, d, o, k + 1, i) ==
           field_errors(p, f, d, o, k, i) - share(k) * mode_gain(p, f, d, o, k, i);
         loop assigns i;
         loop variant n - i; @/
      for (int i = 0; i < n; i++) {
          lemma_mapped_is_real(p, f, d, i, o);
          lemma_one_more_mode(p, f, d, i, o, k);
          lemma_next_sample_error(p, f, d, o, k, i);
          lemma_next_sample_error(p, f, d, o, k + 1, i);
          lemma_next_gain(p, f, d, o, k, i);
      }
  }

  /@ requires problem: resolved(p) && n >= 0 && 0 <= o <= INT_MAX - p.input.channels;
     terminates \true;
     assigns \nothing;
     ensures energy: field_errors(p, f, d, o, 0, n) == energy_of(p, d, p.input.channels + o, n); @/
  static void lemma_no_gain(ref_problem p, ref_model f, ref_samples d, int o, int n)
  {
      /@ loop invariant range: 0 <= i <= n;
         loop invariant energy: field_errors(p, f, d, o, 0, i) == energy_of(p, d, p.input.channels + o, i);
         loop assigns i;
         loop variant n - i; @/
      for (int i = 0; i < n; i++) {
          lemma_first_error(p, f, d, i, o);
          lemma_next_sample_error(p, f, d, o, 0, i);
          lemma_next_energy(p, d, p.input.channels + o, i);
      }
  }

  void theorem_grid_error(ref_problem p, ref_model f, ref_samples d, int o, int n)
  {
      lemma_no_gain(p, f, d, o, n);
      /@ loop invariant range: 0 <= k <= p.mode_count;
         loop invariant by_modes:
           field_errors(p, f, d, o, k, n) == energy_of(p, d, p.input.channels + o, n) - gain(p, f, d, o, n, k);
         loop assigns k;
         loop variant p.mode_count - k; @/
      for (int k = 0; k < p.mode_count; k++) {
          /@ assert next: gain(p, f, d, o, n, k + 1) ==
               gain(p, f, d, o, n, k) + share(k) * mode_gain(p, f, d, o, k, n); @/
          lemma_mode_gains(p, f, d, o, k, n);
      }
  }
*/
