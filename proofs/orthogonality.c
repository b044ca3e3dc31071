/* A product of two waves is half the sum of the waves of l - m and l + m, whose sums Lemma D.5 gives. */
#include "orthogonality.h"
#include "grid_values.h"
#include "turn_lemmas.h"
#include "wave_lemmas.h"

/*@ ghost
  void lemma_mean_has_no_phase(ref_grid g, ref_frequency m, int x, int d)
  {
      if (d == 0)
          return;
      int n = g.extent[d - 1];
      /@ assert axis: n >= 1 && (mean_mode(g, m) ==> m.along[d - 1] == 0); @/
      /@ assert zero: m.along[d - 1] == 0 ==> axis_phase(m.along[d - 1], x % n, g.offset[d - 1], n) == 0; @/
      lemma_mean_has_no_phase(g, m, x / n, d - 1);
  }

  /@ requires short: -n < m < n;
     terminates \true;
     assigns \nothing;
     ensures only_zero: m % n == 0 <==> m == 0; @/
  static void lemma_below_extent(int m, int n) {}

  /@ requires mode: valid_grid(g) && below_extents(g, m);
     terminates \true;
     assigns \nothing;
     ensures only_mean: looks_constant(g, m, g.axes) <==> mean_mode(g, m); @/
  static void lemma_only_mean_is_constant(ref_grid g, ref_frequency m)
  {
      /@ loop invariant range: 0 <= d <= g.axes;
         loop invariant only_mean: looks_constant(g, m, d) <==> \forall integer a; 0 <= a < d ==> m.along[a] == 0;
         loop assigns d;
         loop variant g.axes - d; @/
      for (int d = 0; d < g.axes; d++) {
          /@ assert next: looks_constant(g, m, d + 1) <==> looks_constant(g, m, d) && m.along[d] % g.extent[d] == 0; @/
          lemma_below_extent(m.along[d], g.extent[d]);
      }
  }

  void lemma_short_wave_sum(ref_grid g, ref_frequency m, int n)
  {
      lemma_only_mean_is_constant(g, m);
      lemma_mean_has_no_phase(g, m, 0, g.axes);
      lemma_no_turn(0);
      /@ assert first: looks_constant(g, m, g.axes) ==>
           cos_turns(phase_of(g, m, 0, g.axes)) == 1 && sin_turns(phase_of(g, m, 0, g.axes)) == 0; @/
      lemma_wave_sum(g, m, g.axes, 0);
  }

  void lemma_next_products(ref_grid g, ref_frequency l, ref_frequency m, int x) {}

  /@ requires modes: valid_grid(g) && below_nyquist(g, l) && below_nyquist(g, m) && (side == 1 || side == -1);
     terminates \true;
     assigns \nothing;
     ensures value: \forall integer a; 0 <= a < g.axes ==>
       \result.along[a] == l.along[a] + (side == 1 ? m.along[a] : -m.along[a]); @/
  static ref_frequency combined(ref_grid g, ref_frequency l, int side, ref_frequency m)
  {
      ref_frequency sum = l;
      /@ loop invariant range: 0 <= a <= g.axes;
         loop invariant value: \forall integer b; 0 <= b < a ==>
           sum.along[b] == l.along[b] + (side == 1 ? m.along[b] : -m.along[b]);
         loop assigns a, sum;
         loop variant g.axes - a; @/
      for (int a = 0; a < g.axes; a++) {
          /@ assert small: -g.extent[a] < 2 * l.along[a] < g.extent[a] &&
               -g.extent[a] < 2 * m.along[a] < g.extent[a]; @/
          sum.along[a] = l.along[a] + (side == 1 ? m.along[a] : -m.along[a]);
      }
      return sum;
  }

  /@ requires modes: valid_grid(g) && is_gap(g, gap, l, m) && is_gap(g, l, sum, m) && x >= 0;
     terminates \true;
     assigns \nothing;
     ensures gap_cos: cos_at(g, gap, x) == cos_at(g, l, x) * cos_at(g, m, x) + sin_at(g, l, x) * sin_at(g, m, x);
     ensures gap_sin: sin_at(g, gap, x) == sin_at(g, l, x) * cos_at(g, m, x) - sin_at(g, m, x) * cos_at(g, l, x);
     ensures sum_cos: cos_at(g, sum, x) == cos_at(g, l, x) * cos_at(g, m, x) - sin_at(g, l, x) * sin_at(g, m, x);
     ensures sum_sin: sin_at(g, sum, x) == sin_at(g, l, x) * cos_at(g, m, x) + sin_at(g, m, x) * cos_at(g, l, x); @/
  static void lemma_products_at(ref_grid g, ref_frequency l, ref_frequency m, ref_frequency gap, ref_frequency sum,
                                int x)
  {
      double of_l = phase_value(g, l, x, g.axes), of_m = phase_value(g, m, x, g.axes);
      lemma_phases_add(g, l, m, gap, x, g.axes);
      lemma_phases_add(g, sum, m, l, x, g.axes);
      lemma_subtract_turns(of_l, of_m, phase_value(g, gap, x, g.axes));
      lemma_add_turns(of_l, of_m, phase_value(g, sum, x, g.axes));
  }

  /@ requires modes: valid_grid(g) && is_gap(g, gap, l, m) && is_gap(g, l, sum, m) && n >= 0;
     terminates \true;
     assigns \nothing;
     ensures gap_re: cos_cos(g, l, m, n) + sin_sin(g, l, m, n) == wave_sum_re(g, gap, g.axes, 0, n);
     ensures gap_im: sin_cos(g, l, m, n) - sin_cos(g, m, l, n) == wave_sum_im(g, gap, g.axes, 0, n);
     ensures sum_re: cos_cos(g, l, m, n) - sin_sin(g, l, m, n) == wave_sum_re(g, sum, g.axes, 0, n);
     ensures sum_im: sin_cos(g, l, m, n) + sin_cos(g, m, l, n) == wave_sum_im(g, sum, g.axes, 0, n); @/
  static void lemma_products_as_waves(ref_grid g, ref_frequency l, ref_frequency m, ref_frequency gap,
                                      ref_frequency sum, int n)
  {
      lemma_next_products(g, l, m, 0);
      lemma_no_points(g, gap, g.axes, 0);
      lemma_no_points(g, sum, g.axes, 0);
      /@ loop invariant range: 0 <= x <= n;
         loop invariant gap_re: cos_cos(g, l, m, x) + sin_sin(g, l, m, x) == wave_sum_re(g, gap, g.axes, 0, x);
         loop invariant gap_im: sin_cos(g, l, m, x) - sin_cos(g, m, l, x) == wave_sum_im(g, gap, g.axes, 0, x);
         loop invariant sum_re: cos_cos(g, l, m, x) - sin_sin(g, l, m, x) == wave_sum_re(g, sum, g.axes, 0, x);
         loop invariant sum_im: sin_cos(g, l, m, x) + sin_cos(g, m, l, x) == wave_sum_im(g, sum, g.axes, 0, x);
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          lemma_products_at(g, l, m, gap, sum, x);
          lemma_next_point(g, gap, g.axes, 0, x, phase_value(g, gap, x, g.axes));
          lemma_next_point(g, sum, g.axes, 0, x, phase_value(g, sum, x, g.axes));
          lemma_next_products(g, l, m, x);
      }
  }

  void lemma_orthogonal(ref_grid g, ref_frequency l, ref_frequency m, int n)
  {
      ref_frequency gap = combined(g, l, -1, m), sum = combined(g, l, 1, m);
      /@ assert same: mean_mode(g, gap) <==> same_mode(g, l, m); @/
      /@ assert opposite: mean_mode(g, sum) <==> opposite_modes(g, l, m); @/
      lemma_products_as_waves(g, l, m, gap, sum, n);
      lemma_short_wave_sum(g, gap, n);
      lemma_short_wave_sum(g, sum, n);
  }

  void lemma_whole_weight(ref_grid g, ref_frequency m)
  {
      /@ loop invariant range: 0 <= a <= g.axes;
         loop invariant one: weight_of(g, m, a) == 1;
         loop assigns a;
         loop variant g.axes - a; @/
      for (int a = 0; a < g.axes; a++) {
          /@ assert axis: axis_weight(m.along[a], g.extent[a]) == 1; @/
      }
  }
*/
