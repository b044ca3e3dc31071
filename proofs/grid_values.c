#include "grid_values.h"

/*@ ghost
  int points_value(ref_grid g, int d)
  {
      if (d == 0)
          return 1;
      /@ assert last: points_of(g, d) == points_of(g, d - 1) * g.extent[d - 1]; @/
      return points_value(g, d - 1) * g.extent[d - 1];
  }

  double phase_value(ref_grid g, ref_frequency m, int x, int d)
  {
      if (d == 0)
          return 0;
      int n = g.extent[d - 1];
      double last = m.along[d - 1] * (x % n + g.offset[d - 1]) / n;
      /@ assert last: last == axis_phase(m.along[d - 1], x % n, g.offset[d - 1], n); @/
      return phase_value(g, m, x / n, d - 1) + last;
  }
*/
