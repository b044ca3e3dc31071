/* Against the wave of frequency m, a half is the wave of frequency l - m or -l - m, whose sum Lemma D.5 gives. */
#include "half_waves.h"
#include "grid_values.h"
#include "turn_lemmas.h"
#include "wave_lemmas.h"

/*@ ghost
  ref_frequency gap_value(ref_grid g, ref_frequency m, ref_frequency l, int side)
  {
      ref_frequency gap = l;
      /@ loop invariant range: 0 <= a <= g.axes;
         loop invariant gap: \forall integer b; 0 <= b < a ==> gap.along[b] == side * l.along[b] - m.along[b];
         loop assigns a, gap;
         loop variant g.axes - a; @/
      for (int a = 0; a < g.axes; a++) {
          /@ assert fits: \abs(l.along[a]) + \abs(m.along[a]) <= INT_MAX; @/
          gap.along[a] = (side == 1 ? l.along[a] : -l.along[a]) - m.along[a];
      }
      return gap;
  }

  /@ requires gap: (side == 1 || side == -1) && gap == side * l - m && n >= 1;
     terminates \true;
     assigns \nothing;
     ensures gap: axis_phase(gap, j, offset, n) == side * axis_phase(l, j, offset, n) - axis_phase(m, j, offset, n); @/
  static void lemma_axis_gap_phase(int gap, int m, int l, int side, int j, double offset, int n)
  {
      /@ assert in_reals: (real)gap == (real)side * (real)l - (real)m && (real)n >= 1; @/
  }

  /@ requires gap: valid_grid(g) && is_half_gap(g, gap, m, l, side) && 0 <= d <= g.axes && x >= 0;
     terminates \true;
     decreases d;
     assigns \nothing;
     ensures gap: phase_of(g, gap, x, d) == side * phase_of(g, l, x, d) - phase_of(g, m, x, d); @/
  static void lemma_gap_phase(ref_grid g, ref_frequency gap, ref_frequency m, ref_frequency l, int side, int x, int d)
  {
      if (d == 0)
          return;
      int n = g.extent[d - 1];
      lemma_gap_phase(g, gap, m, l, side, x / n, d - 1);
      lemma_axis_gap_phase(gap.along[d - 1], m.along[d - 1], l.along[d - 1], side, x % n, g.offset[d - 1], n);
  }

  /@ requires gap: (side == 1 || side == -1) && gap == side * l - m;
     terminates \true;
     assigns \nothing;
     ensures cos: cos_turns(gap) == inner_re(cos_turns(l), side * sin_turns(l), cos_turns(m), sin_turns(m));
     ensures sin: sin_turns(gap) == inner_im(cos_turns(l), side * sin_turns(l), cos_turns(m), sin_turns(m)); @/
  static void lemma_gap_turns(double gap, double m, double l, int side)
  {
      double half = side == 1 ? l : -l;
      /@ assert in_reals: (real)side == (side == 1 ? 1.0 : -1.0); @/
      lemma_opposite_turn(l, -l);
      /@ assert cos: cos_turns(half) == cos_turns(l); @/
      /@ assert sin: sin_turns(half) == side * sin_turns(l); @/
      lemma_subtract_turns(half, m, gap);
  }

  void lemma_next_of_gap(ref_grid g, ref_frequency gap, ref_frequency m, ref_frequency l, int side, int x)
  {
      double at = phase_value(g, gap, x, g.axes);
      lemma_gap_phase(g, gap, m, l, side, x, g.axes);
      lemma_gap_turns(at, phase_value(g, m, x, g.axes), phase_value(g, l, x, g.axes), side);
      lemma_next_point(g, gap, g.axes, 0, x, at);
  }

  /@ requires gap: valid_grid(g) && is_half_gap(g, gap, m, l, side);
     terminates \true;
     assigns \nothing;
     ensures same: is_alias(g, m, side, l, g.axes) <==> looks_constant(g, gap, g.axes); @/
  static void lemma_alias_looks_constant(ref_grid g, ref_frequency gap, ref_frequency m, ref_frequency l, int side)
  {
      /@ loop invariant range: 0 <= a <= g.axes;
         loop invariant same: is_alias(g, m, side, l, a) <==> looks_constant(g, gap, a);
         loop assigns a;
         loop variant g.axes - a; @/
      for (int a = 0; a < g.axes; a++) {
          /@ assert gap: gap.along[a] == side * l.along[a] - m.along[a]; @/
          /@ assert alias: is_alias(g, m, side, l, a + 1) <==>
               is_alias(g, m, side, l, a) && (side * l.along[a] - m.along[a]) % g.extent[a] == 0; @/
          /@ assert constant:
               looks_constant(g, gap, a + 1) <==> looks_constant(g, gap, a) && gap.along[a] % g.extent[a] == 0; @/
      }
  }

  void lemma_half_sum(ref_grid g, ref_frequency gap, ref_frequency m, ref_frequency l, int side, double re, double im,
                      int size)
  {
      lemma_gap_phase(g, gap, m, l, side, 0, g.axes);
      /@ assert first: phase_of(g, gap, 0, g.axes) == side * phase(g, l, 0) - phase(g, m, 0); @/
      lemma_alias_looks_constant(g, gap, m, l, side);
      lemma_wave_sum(g, gap, g.axes, 0);
  }
*/
