#include "wave_errors.h"
#include "division.h"
#include "grid_values.h"
#include "turn_lemmas.h"
#include "wave_slopes.h"

/*@ ghost
  /@ requires error: n >= 1 && within(a - b, limit * n);
     terminates \true;
     assigns \nothing;
     ensures error: within(a / n - b / n, limit); @/
  static void lemma_divided(double a, double b, double n, double limit) {}

  /@ requires size: n >= 1 && within(a / n, 0.501);
     terminates \true;
     assigns \nothing;
     ensures size: within(a, 0.501 * n); @/
  static void lemma_undivided(double a, double n) {}

  void lemma_quotient_error(double steps, int n, long long laps, double left)
  {
      double exact = steps - (double)laps * n;
      lemma_real_product(laps, n);
      lemma_undivided(exact, n);
      lemma_divided(left, exact, n, 0x1.02p-54);
  }

  void lemma_steps_error(int m, double offset, int n, long long rest, double shift, double steps)
  {
      if (2LL * m > n || -2LL * m > n)
          return;
      /@ assert in_reals: within(m, 0.5 * n) && within(rest, n) && (real)n >= 1; @/
      /@ assert shift: within(m * offset, 0.5 * n); @/
      lemma_divided(steps, rest + m * offset, n, 0x1.08p-52);
  }

  /@ requires near: within(s - t, 22 * 0x1p-53);
     terminates \true;
     assigns \nothing;
     ensures direction: near_direction(s, t); @/
  static void lemma_near_turns(double s, double t)
  {
      /@ assert pi: 3 < \pi < 3.15; @/
      /@ assert angle: within(2 * \pi * s - 2 * \pi * t, 139 * 0x1p-53); @/
      trusted_wave_slopes();
      /@ assert cos: \abs(\cos(2 * \pi * s) - \cos(2 * \pi * t)) <= \abs(2 * \pi * s - 2 * \pi * t); @/
      /@ assert sin: \abs(\sin(2 * \pi * s) - \sin(2 * \pi * t)) <= \abs(2 * \pi * s - 2 * \pi * t); @/
  }

  void lemma_direction_error(ref_grid g, ref_frequency m, int x, long long laps, double turns)
  {
      double exact = phase_value(g, m, x, g.axes), error = laps + turns - exact;
      lemma_whole_turns(turns, laps, turns + laps);
      if (-22 * 0x1p-53 <= error && error <= 22 * 0x1p-53)
          lemma_near_turns(turns + laps, exact);
  }

  void lemma_angle_error(double pi, double circle, double turns)
  {
      /@ assert pi: 3 < \pi < 3.15; @/
      /@ assert circle: within(circle - 2 * \pi, 14.5 * 0x1p-53); @/
  }

  /@ terminates \true;
     assigns \nothing;
     ensures size: within(\cos(angle), 1) && within(\sin(angle), 1); @/
  static void lemma_wave_size(double angle) {}

  void lemma_wave_error(double angle, double turns)
  {
      lemma_wave_size(angle);
      trusted_wave_slopes();
      /@ assert cos: \abs(\cos(angle) - \cos(2 * \pi * turns)) <= \abs(angle - 2 * \pi * turns); @/
      /@ assert sin: \abs(\sin(angle) - \sin(2 * \pi * turns)) <= \abs(angle - 2 * \pi * turns); @/
  }
*/
