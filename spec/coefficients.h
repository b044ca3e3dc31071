/* The Fourier coefficient c_m(u) = w_m (1/P) sum_x u(x) exp(-2 pi i <m,x>) of a real field on P points. */
#ifndef SPEC_COEFFICIENTS_H
#define SPEC_COEFFICIENTS_H

#include "points.h"

/*@ logic real axis_weight(integer m, integer n) = 2 * \abs(m) < n ? 1.0 : 2 * \abs(m) == n ? 0.5 : 0.0;
    logic real weight_of(ref_grid g, ref_frequency m, integer d) = d <= 0 ? 1.0 :
      weight_of(g, m, d - 1) * axis_weight(m.along[d - 1], g.extent[d - 1]);
    logic real weight(ref_grid g, ref_frequency m) = weight_of(g, m, g.axes);

    logic real times_cos(real value, real turns) = value * cos_turns(turns);
    logic real times_sin(real value, real turns) = value * sin_turns(turns);

    logic real against_cos{L}(ref_grid g, ref_frequency m, double *u, integer n) = n <= 0 ? 0.0 :
      against_cos(g, m, u, n - 1) + times_cos(u[n - 1], phase(g, m, n - 1));
    logic real against_sin{L}(ref_grid g, ref_frequency m, double *u, integer n) = n <= 0 ? 0.0 :
      against_sin(g, m, u, n - 1) + times_sin(u[n - 1], phase(g, m, n - 1));

    logic real coefficient_re{L}(ref_grid g, ref_frequency m, double *u) =
      weight(g, m) * (against_cos(g, m, u, points(g)) / points(g));
    logic real coefficient_im{L}(ref_grid g, ref_frequency m, double *u) =
      -weight(g, m) * (against_sin(g, m, u, points(g)) / points(g));

    predicate mean_mode(ref_grid g, ref_frequency m) = \forall integer a; 0 <= a < g.axes ==> m.along[a] == 0;
*/

#endif
