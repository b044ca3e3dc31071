/* Up to Nyquist only the mean mode looks constant, so by Lemma D.5 every other wave sums to zero. */
#include "mean_removal.h"
#include "grid_values.h"
#include "orthogonality.h"
#include "wave_lemmas.h"

/*@ ghost
  void lemma_kept_wave_sum(ref_grid g, ref_frequency m, int n)
  {
      /@ loop invariant range: 0 <= d <= g.axes;
         loop invariant short: weight_of(g, m, d) != 0 ==>
           \forall integer a; 0 <= a < d ==> -g.extent[a] < m.along[a] < g.extent[a];
         loop assigns d;
         loop variant g.axes - d; @/
      for (int d = 0; d < g.axes; d++) {
          /@ assert weight: weight_of(g, m, d + 1) == weight_of(g, m, d) * axis_weight(m.along[d], g.extent[d]); @/
          /@ assert extent: g.extent[d] >= 1; @/
          /@ assert short: weight_of(g, m, d + 1) != 0 ==>
               weight_of(g, m, d) != 0 && -g.extent[d] < m.along[d] < g.extent[d]; @/
      }
      lemma_short_wave_sum(g, m, n);
  }

  /@ requires point: x >= 0 && wave.cosines[x] == cos_turns(phase(g, m, x)) && wave.sines[x] == sin_turns(phase(g, m, x));
     requires terms: centred_terms(even, field, mean, wave.cosines) && centred_terms(odd, field, mean, wave.sines);
     terminates \true;
     assigns \nothing;
     ensures cos: against_cos(g, m, field, x + 1) - sum_of(even, x + 1) ==
                  against_cos(g, m, field, x) - sum_of(even, x) + mean * cos_turns(phase(g, m, x));
     ensures sin: against_sin(g, m, field, x + 1) - sum_of(odd, x + 1) ==
                  against_sin(g, m, field, x) - sum_of(odd, x) + mean * sin_turns(phase(g, m, x)); @/
  static void lemma_next_centred(ref_grid g, ref_frequency m, int x, const double *field, double mean, ref_wave wave,
                                 ref_terms even, ref_terms odd)
  {
      /@ assert even: sum_of(even, x + 1) == sum_of(even, x) + term(even, x); @/
      /@ assert odd: sum_of(odd, x + 1) == sum_of(odd, x) + term(odd, x); @/
      lemma_next_value(g, m, field, x);
  }

  void lemma_mean_removed(ref_grid g, ref_frequency m, int n, const double *field, double mean, ref_wave wave,
                          ref_terms even, ref_terms odd)
  {
      lemma_no_points(g, m, g.axes, 0);
      /@ loop invariant range: 0 <= x <= n;
         loop invariant cos: against_cos(g, m, field, x) == sum_of(even, x) + mean * wave_sum_re(g, m, g.axes, 0, x);
         loop invariant sin: against_sin(g, m, field, x) == sum_of(odd, x) + mean * wave_sum_im(g, m, g.axes, 0, x);
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          lemma_next_centred(g, m, x, field, mean, wave, even, odd);
          lemma_next_point(g, m, g.axes, 0, x, phase_value(g, m, x, g.axes));
      }
      lemma_kept_wave_sum(g, m, n);
      /@ assert count: (real)n >= 1; @/
  }
*/
