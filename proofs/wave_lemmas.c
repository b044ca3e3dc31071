#include "wave_lemmas.h"

/*@ ghost
  void lemma_next_value(ref_grid g, ref_frequency m, const double *u, int x) {}

  void lemma_next_root(double start, double step, int j, double at) {}

  void lemma_no_points(ref_grid g, ref_frequency m, int d, double start) {}

  void lemma_next_point(ref_grid g, ref_frequency m, int d, double start, int x, double at) {}

  /@ requires gap: gap == l - m && n >= 1;
     terminates \true;
     assigns \nothing;
     ensures sum: axis_phase(l, j, offset, n) == axis_phase(gap, j, offset, n) + axis_phase(m, j, offset, n); @/
  static void lemma_axis_phases_add(int l, int m, int gap, int j, double offset, int n)
  {
      /@ assert in_reals: (real)l == (real)gap + (real)m; @/
  }

  void lemma_phases_add(ref_grid g, ref_frequency l, ref_frequency m, ref_frequency gap, int x, int d)
  {
      if (d == 0)
          return;
      int n = g.extent[d - 1];
      lemma_phases_add(g, l, m, gap, x / n, d - 1);
      lemma_axis_phases_add(l.along[d - 1], m.along[d - 1], gap.along[d - 1], x % n, g.offset[d - 1], n);
  }
*/
