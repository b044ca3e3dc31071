#include "fourier_steps.h"
#include "division.h"

/*@ ghost
  void lemma_next_share(ref_grid g, ref_frequency m, int a, int shares, int along)
  {
      /@ assert next: weight_of(g, m, a + 1) == weight_of(g, m, a) * axis_weight(m.along[a], g.extent[a]); @/
  }

  void lemma_fewer_turns(double steps, int n)
  {
      /@ assert extent: (real)n >= 1; @/
  }

  /@ requires near: 1 <= n <= 0x1p31 && -0x1p33 <= steps <= 0x1p33 && -1 <= steps / n - laps <= 1;
     terminates \true;
     assigns \nothing;
     ensures few: -0x1p34 <= laps <= 0x1p34 && -0x1p34 <= laps * n <= 0x1p34;
     ensures rest: (steps - laps * n) / n == steps / n - laps; @/
  static void lemma_real_laps_off(double steps, double n, double laps) {}

  void lemma_laps_off(double steps, int n, long long laps)
  {
      lemma_real_laps_off(steps, n, laps);
      lemma_real_product(laps, n);
  }

  /@ requires point: 0 <= j < n && -n < rest < n && 0 <= offset < 1 && -0x1p31 <= m <= 0x1p31 - 1;
     requires whole: m * j == laps * n + rest;
     terminates \true;
     assigns \nothing;
     ensures laps: -0x1p31 - 1 < laps < 0x1p31;
     ensures shift: -0x1p31 <= m * offset <= 0x1p31;
     ensures phase: m * (j + offset) / n == laps + (rest + m * offset) / n; @/
  static void lemma_real_axis_phase(double m, double j, double offset, double n, double laps, double rest) {}

  void lemma_axis_phase(int m, int j, double offset, int n)
  {
      long long product = (long long)m * j;
      lemma_divide(product, n);
      lemma_real_product(m, j);
      lemma_real_axis_phase(m, j, offset, n, product / n, product % n);
  }

  void lemma_last_axis(ref_grid g, ref_frequency m, int x, int d)
  {
      /@ assert extent: g.extent[d - 1] >= 1; @/
      lemma_divide(x, g.extent[d - 1]);
      /@ loop invariant range: d - 1 <= a <= g.axes;
         loop invariant kept: a >= d && weight_of(g, m, a) != 0 ==> axis_weight(m.along[d - 1], g.extent[d - 1]) != 0;
         loop assigns a;
         loop variant g.axes - a; @/
      for (int a = d - 1; a < g.axes; a++) {
          /@ assert next: weight_of(g, m, a + 1) == weight_of(g, m, a) * axis_weight(m.along[a], g.extent[a]); @/
      }
  }
*/
