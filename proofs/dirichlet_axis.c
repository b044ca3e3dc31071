/* The kernel is a sum over the n roots of unity. If n is even, its two ends are the two halves of one root. */
#include "dirichlet_axis.h"
#include "turn_lemmas.h"
#include "wave_lemmas.h"

/*@ ghost
  /@ requires term: j >= 0 && step == (real)gap / n && first == start - K * step && at == first + j * step;
     terminates \true;
     assigns \nothing;
     ensures next: axis_dirichlet(n, K, gap, start, j + 1) ==
       axis_dirichlet(n, K, gap, start, j) + axis_weight(j - K, n) * cos_turns(at); @/
  static void lemma_next_frequency(int n, int K, int gap, double start, double step, double first, int j, double at)
  {
      /@ assert in_reals: (real)(j - K) == (real)j - (real)K; @/
      /@ assert at: at == start + axis_lag(j - K, gap, n); @/
  }

  /@ requires axis: 0 <= 2 * K <= n <= 2 * K + 1 && n >= 1 && step == (real)gap / n && first == start - K * step;
     terminates \true;
     assigns \nothing;
     ensures roots: axis_dirichlet(n, K, gap, start, n) ==
       circle_sum_re(first, step, n) - (n == 2 * K ? cos_turns(first) / 2 : 0.0); @/
  static void lemma_one_lap(int n, int K, int gap, double start, double step, double first)
  {
      /@ assert none: axis_dirichlet(n, K, gap, start, 0) == 0 && circle_sum_re(first, step, 0) == 0; @/
      /@ assert lowest: axis_weight(-K, n) == (n == 2 * K ? 0.5 : 1.0); @/
      lemma_next_frequency(n, K, gap, start, step, first, 0, first);
      lemma_next_root(first, step, 0, first);
      /@ loop invariant range: 1 <= j <= n;
         loop invariant roots: axis_dirichlet(n, K, gap, start, j) ==
           circle_sum_re(first, step, j) - (n == 2 * K ? cos_turns(first) / 2 : 0.0);
         loop assigns j;
         loop variant n - j; @/
      for (int j = 1; j < n; j++) {
          double at = first + j * step;
          /@ assert inside: axis_weight(j - K, n) == 1; @/
          lemma_next_frequency(n, K, gap, start, step, first, j, at);
          lemma_next_root(first, step, j, at);
      }
  }

  /@ requires axis: n == 2 * K >= 1 && step == (real)gap / n && first == start - K * step;
     terminates \true;
     assigns \nothing;
     ensures half: axis_dirichlet(n, K, gap, start, n + 1) ==
       axis_dirichlet(n, K, gap, start, n) + cos_turns(first) / 2; @/
  static void lemma_nyquist_end(int n, int K, int gap, double start, double step, double first)
  {
      /@ assert extent: (real)n >= 1; @/
      /@ assert laps: (real)n * step == (real)gap; @/
      /@ assert highest: axis_weight(n - K, n) == 0.5; @/
      double last = first + gap;
      lemma_whole_turns(first, gap, last);
      lemma_next_frequency(n, K, gap, start, step, first, n, last);
  }

  /@ requires gap: -n < gap < n;
     terminates \true;
     assigns \nothing;
     ensures rest: gap % n == gap; @/
  static void lemma_short_gap(int gap, int n) {}

  void lemma_axis_dirichlet(int n, int K, int width, int gap, double start)
  {
      double step = (double)gap / n, first = start - K * step;
      /@ assert same: gap == 0 ==> first == start; @/
      lemma_one_lap(n, K, gap, start, step, first);
      if (n == 2 * K)
          lemma_nyquist_end(n, K, gap, start, step, first);
      /@ assert roots: axis_dirichlet(n, K, gap, start, width) == circle_sum_re(first, step, n); @/
      lemma_short_gap(gap, n);
      lemma_roots_of_unity(gap, n, first, step);
  }
*/
