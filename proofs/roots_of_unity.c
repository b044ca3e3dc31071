/* A geometric series: its terms are all equal, or else it telescopes to zero. */
#include "roots_of_unity.h"
#include "division.h"
#include "turn_lemmas.h"
#include "wave_lemmas.h"

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures empty: circle_sum_re(start, step, 0) == 0 && circle_sum_im(start, step, 0) == 0; @/
  static void lemma_no_terms(double start, double step) {}

  /@ requires whole: n >= 0 && step == laps;
     terminates \true;
     assigns \nothing;
     ensures re: circle_sum_re(start, step, n) == n * cos_turns(start);
     ensures im: circle_sum_im(start, step, n) == n * sin_turns(start); @/
  static void lemma_equal_terms(double start, double step, int n, int laps)
  {
      double at = start;
      lemma_no_terms(start, step);
      /@ loop invariant range: 0 <= j <= n;
         loop invariant at: at == start + j * step;
         loop invariant same: same_direction(start, at);
         loop invariant re: circle_sum_re(start, step, j) == j * cos_turns(start);
         loop invariant im: circle_sum_im(start, step, j) == j * sin_turns(start);
         loop assigns j, at;
         loop variant n - j; @/
      for (int j = 0; j < n; j++) {
          lemma_next_root(start, step, j, at);
          lemma_whole_turns(at, laps, at + step);
          at += step;
      }
  }

  /@ requires closed: n >= 0 && n * step == laps && cos_turns(step) != 1;
     terminates \true;
     assigns \nothing;
     ensures zero: circle_sum_re(start, step, n) == 0 && circle_sum_im(start, step, n) == 0; @/
  static void lemma_telescope(double start, double step, int n, int laps)
  {
      double at = start;
      lemma_no_terms(start, step);
      /@ loop invariant range: 0 <= j <= n;
         loop invariant at: at == start + j * step;
         loop invariant re: (cos_turns(step) - 1) * circle_sum_re(start, step, j) -
           sin_turns(step) * circle_sum_im(start, step, j) == cos_turns(at) - cos_turns(start);
         loop invariant im: (cos_turns(step) - 1) * circle_sum_im(start, step, j) +
           sin_turns(step) * circle_sum_re(start, step, j) == sin_turns(at) - sin_turns(start);
         loop assigns j, at;
         loop variant n - j; @/
      for (int j = 0; j < n; j++) {
          lemma_next_root(start, step, j, at);
          lemma_add_turns(at, step, at + step);
          at += step;
      }
      lemma_whole_turns(start, laps, at);
  }

  /@ requires fraction: n >= 1 && step == m / n && m == laps * n + rest && -n < rest < n;
     terminates \true;
     assigns \nothing;
     ensures closed: n * step == m;
     ensures whole: rest == 0 ==> step == laps;
     ensures above: rest > 0 ==> 0 < step - laps < 1;
     ensures below: rest < 0 ==> -1 < step - laps < 0; @/
  static void lemma_fraction(double m, double n, double step, double laps, double rest) {}

  void lemma_roots_of_unity(int m, int n, double start, double step)
  {
      long long laps = m / n, rest = m % n;
      lemma_divide(m, n);
      lemma_fraction(m, n, step, laps, rest);
      if (rest == 0) {
          lemma_equal_terms(start, step, n, m / n);
          return;
      }
      if (rest < 0)
          laps--;
      double part = step - laps;
      lemma_part_turn(part);
      lemma_whole_turns(part, laps, step);
      lemma_telescope(start, step, n, m);
  }
*/
