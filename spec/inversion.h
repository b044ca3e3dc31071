/* A field's coefficients up to Nyquist lose nothing of it. Proved in proofs/inversion.c and proofs/parseval.c. */
#ifndef SPEC_INVERSION_H
#define SPEC_INVERSION_H

#include "coefficients.h"
#include "field_sums.h"
#include "kept_modes.h"
#include "series.h"

/*@ // K is half of each extent, rounded down.
    predicate full_box(ref_grid g, ref_frequency K) = valid_grid(g) && valid_box(K, g.axes) &&
      \forall integer a; 0 <= a < g.axes ==> K.along[a] == g.extent[a] / 2;

    predicate are_coefficients{L}(ref_grid g, ref_frequency *modes, ref_complex *c, double *u, integer n) =
      \forall integer k; 0 <= k < n ==>
        c[k].re == coefficient_re(g, modes[k], u) && c[k].im == coefficient_im(g, modes[k], u);

    // sum_{k < n} |c[k]|^2 / w_modes[k]
    logic real series_power{L}(ref_grid g, ref_frequency *modes, ref_complex *c, integer n) = n <= 0 ? 0.0 :
      series_power(g, modes, c, n - 1) + square(c[n - 1].re, c[n - 1].im) / weight(g, modes[n - 1]);
*/

/* Inversion: the series of a field's coefficients gives the field back, at every point of its grid. */
/*@ ghost
  /@ requires box: full_box(g, K) && lists_box(g, K, modes, n);
     requires field: are_coefficients(g, modes, c, u, n);
     requires point: 0 <= x < points(g);
     terminates \true;
     assigns \nothing;
     ensures inverse: series(g, modes, c, x, n) == u[x]; @/
  void theorem_inversion(ref_grid g, ref_frequency K, const ref_frequency *modes, const ref_complex *c,
                         const double *u, int n, int x);
*/

/* Parseval: a field's mean square is the sum of |c_m|^2 / w_m, and no w_m in that sum is 0. */
/*@ ghost
  /@ requires box: full_box(g, K) && lists_box(g, K, modes, n);
     requires field: are_coefficients(g, modes, c, u, n);
     terminates \true;
     assigns \nothing;
     ensures weights: \forall integer k; 0 <= k < n ==> weight(g, modes[k]) > 0;
     ensures power: field_mean_square(u, points(g)) == series_power(g, modes, c, n); @/
  void theorem_parseval(ref_grid g, ref_frequency K, const ref_frequency *modes, const ref_complex *c,
                        const double *u, int n);
*/

#endif
