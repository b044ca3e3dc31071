/* Lemma D.6 of Subedi and Tewari, as an equality for trigonometric polynomials. Proved in proofs/alias_sums.c. */
#ifndef SPEC_ALIAS_SUMS_H
#define SPEC_ALIAS_SUMS_H

#include "coefficients.h"
#include "series.h"

/* The real wave Re(z exp(2 pi i <l,x>)) has two halves: z / 2 at the frequency l, and conj(z) / 2 at -l.
 * So a half's frequency is side * l, where side is 1 or -1. */
/*@ // side * l is congruent to m, modulo each of the first d extents.
    logic boolean is_alias(ref_grid g, ref_frequency m, integer side, ref_frequency l, integer d) = d <= 0 ? \true :
      is_alias(g, m, side, l, d - 1) && (side * l.along[d - 1] - m.along[d - 1]) % g.extent[d - 1] == 0;

    // (re + i im) exp(2 pi i <side * l - m, first point>) / 2 if side * l is an alias of m, and otherwise 0.
    logic real alias_re(ref_grid g, ref_frequency m, integer side, ref_frequency l, real re, real im) =
      \let t = side * phase(g, l, 0) - phase(g, m, 0);
      is_alias(g, m, side, l, g.axes) ? times_re(re, im, cos_turns(t), sin_turns(t)) / 2 : 0.0;
    logic real alias_im(ref_grid g, ref_frequency m, integer side, ref_frequency l, real re, real im) =
      \let t = side * phase(g, l, 0) - phase(g, m, 0);
      is_alias(g, m, side, l, g.axes) ? times_im(re, im, cos_turns(t), sin_turns(t)) / 2 : 0.0;

    // The sum over both halves of the first n waves.
    logic real aliases_re{L}(ref_grid g, ref_frequency m, ref_frequency *l, ref_complex *z, integer n) = n <= 0 ? 0.0 :
      aliases_re(g, m, l, z, n - 1) + alias_re(g, m, 1, l[n - 1], z[n - 1].re, z[n - 1].im) +
                                      alias_re(g, m, -1, l[n - 1], z[n - 1].re, -z[n - 1].im);
    logic real aliases_im{L}(ref_grid g, ref_frequency m, ref_frequency *l, ref_complex *z, integer n) = n <= 0 ? 0.0 :
      aliases_im(g, m, l, z, n - 1) + alias_im(g, m, 1, l[n - 1], z[n - 1].re, z[n - 1].im) +
                                      alias_im(g, m, -1, l[n - 1], z[n - 1].re, -z[n - 1].im);

    // l - m and -l - m fit in an int.
    predicate gaps_fit(ref_grid g, ref_frequency m, ref_frequency l) =
      \forall integer a; 0 <= a < g.axes ==> \abs(l.along[a]) + \abs(m.along[a]) <= INT_MAX;
*/

/* If u samples a sum of n real waves, of any frequencies l[k] and amplitudes z[k], then c_m(u) is w_m times the
 * sum of the amplitudes of m's aliases. Without offsets the first point is the origin, and no amplitude is turned. */
/*@ ghost
  /@ requires waves: valid_grid(g) && n >= 0 && \valid_read(l + (0 .. n - 1)) && \valid_read(z + (0 .. n - 1));
     requires ints: \forall integer k; 0 <= k < n ==> gaps_fit(g, m, l[k]);
     requires field: \forall integer x; 0 <= x < points(g) ==> u[x] == series(g, l, z, x, n);
     terminates \true;
     assigns \nothing;
     ensures re: coefficient_re(g, m, u) == weight(g, m) * aliases_re(g, m, l, z, n);
     ensures im: coefficient_im(g, m, u) == weight(g, m) * aliases_im(g, m, l, z, n); @/
  void theorem_alias_sum(ref_grid g, ref_frequency m, const ref_frequency *l, const ref_complex *z, const double *u,
                         int n);
*/

#endif
