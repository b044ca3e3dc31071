/* Lemma D.5 of Subedi and Tewari, on one axis. Proved in proofs/roots_of_unity.c. */
#ifndef SPEC_ROOTS_OF_UNITY_H
#define SPEC_ROOTS_OF_UNITY_H

#include "turns.h"

/*@ // sum_{j < n} exp(2 pi i (start + j step))
    logic real circle_sum_re(real start, real step, integer n) = n <= 0 ? 0.0 :
      circle_sum_re(start, step, n - 1) + cos_turns(start + (n - 1) * step);
    logic real circle_sum_im(real start, real step, integer n) = n <= 0 ? 0.0 :
      circle_sum_im(start, step, n - 1) + sin_turns(start + (n - 1) * step);
*/

/*@ ghost
  /@ requires step: n >= 1 && step == (real)m / n;
     terminates \true;
     assigns \nothing;
     ensures aligned: m % n == 0 ==> circle_sum_re(start, step, n) == n * cos_turns(start) &&
                                     circle_sum_im(start, step, n) == n * sin_turns(start);
     ensures cancelled: m % n != 0 ==> circle_sum_re(start, step, n) == 0 && circle_sum_im(start, step, n) == 0; @/
  void lemma_roots_of_unity(int m, int n, double start, double step);
*/

#endif
