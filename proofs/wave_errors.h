/* How errors grow from a phase to a wave. These are facts about real numbers: proofs/wave_errors.c proves them on the
 * reals, and the proofs in doubles apply them to the values that the code computed. */
#ifndef PROOFS_WAVE_ERRORS_H
#define PROOFS_WAVE_ERRORS_H

#include "coefficient_error.h"

/*@ ghost
  /@ requires rounded: n >= 1 && one_rounding(left, steps - laps * n) && within((steps - laps * n) / n, 0.501);
     terminates \true;
     assigns \nothing;
     ensures error: within(left / n - (steps - laps * n) / n, 0.51 * 0x1p-53); @/
  void lemma_quotient_error(double steps, int n, long long laps, double left);

  /@ requires point: \abs(rest) < n && 0 <= offset < 1;
     requires rounded: one_rounding(shift, m * offset) && one_rounding(steps, rest + shift);
     terminates \true;
     assigns \nothing;
     ensures error: 2 * \abs(m) <= n ==> within(steps / n - (rest + m * offset) / n, 2.1 * 0x1p-53); @/
  void lemma_steps_error(int m, double offset, int n, long long rest, double shift, double steps);

  /@ requires point: valid_grid(g) && x >= 0;
     terminates \true;
     assigns \nothing;
     ensures direction: within(laps + turns - phase(g, m, x), 22 * 0x1p-53) ==>
       near_direction(turns, phase(g, m, x)); @/
  void lemma_direction_error(ref_grid g, ref_frequency m, int x, long long laps, double turns);

  /@ requires rounded: \abs(pi - \pi) <= 0x1p-51 && one_rounding(circle, 2 * pi) && within(turns, 0.501);
     terminates \true;
     assigns \nothing;
     ensures small: within(circle * turns, 3.2);
     ensures error: within(circle * turns - 2 * \pi * turns, 7.5 * 0x1p-53); @/
  void lemma_angle_error(double pi, double circle, double turns);

  /@ requires angle: within(angle - 2 * \pi * turns, 11 * 0x1p-53);
     terminates \true;
     assigns \nothing;
     ensures cos: within(\cos(angle), 1) && within(\cos(angle) - cos_turns(turns), 11 * 0x1p-53);
     ensures sin: within(\sin(angle), 1) && within(\sin(angle) - sin_turns(turns), 11 * 0x1p-53); @/
  void lemma_wave_error(double angle, double turns);
*/

#endif
