/* How far a Fourier coefficient in IEEE doubles, and each step to it, may be from the exact one. The theorems are in
 * rounded_coefficients.h. A roundoff is 2^-53. */
#ifndef SPEC_COEFFICIENT_ERROR_H
#define SPEC_COEFFICIENT_ERROR_H

#include "coefficients.h"
#include "field_sums.h"
#include "rounded_arithmetic.h"

/*@ // Far from overflow.
    predicate moderate_field{L}(double *u, integer n) =
      \forall integer x; 0 <= x < n ==> \is_finite(u[x]) && within(u[x], 0x1p298);
    predicate finite_offsets(ref_grid g) = \forall integer a; 0 <= a < g.axes ==> \is_finite(g.offset[a]);

    // Errors are relative to the mean magnitude. The tiny constant covers underflow.
    logic real field_scale{L}(double *u, integer n) = field_mean_magnitude(u, n) + 0x1p-600;
    logic real coefficient_error{L}(double *u, integer n) = 640 * 0x1p-53 * field_scale(u, n);

    predicate in_disc(real re, real im, real radius) = radius >= 0 && re * re + im * im <= radius * radius;
    predicate is_coefficient{L}(double re, double im, ref_grid g, ref_frequency m, double *u) =
      \is_finite(re) && \is_finite(im) &&
      (weight(g, m) == 0 ? re == 0 && im == 0 :
         in_disc(re - coefficient_re(g, m, u), im - coefficient_im(g, m, u), coefficient_error(u, points(g))));

    // What may be taken off a field before summing.
    predicate is_centre{L}(double centre, double *u, integer n) =
      \is_finite(centre) && within(centre, 0x1p299) && within(centre, 1.01 * field_scale(u, n));

    // A phase errs by at most 22 roundoffs of a turn, and 139 > 2 pi 22.
    predicate near_direction(real s, real t) =
      within(cos_turns(s) - cos_turns(t), 139 * 0x1p-53) && within(sin_turns(s) - sin_turns(t), 139 * 0x1p-53);

    predicate near_entry(real entry, real exact) = within(entry, 2) && within(entry - exact, 152 * 0x1p-53);
    predicate is_entry(double entry, real exact) = \is_finite(entry) && near_entry(entry, exact);
    predicate nearly_tabulates{L}(ref_wave w, ref_grid g, ref_frequency m) =
      \forall integer x; 0 <= x < points(g) && weight(g, m) != 0 ==>
        is_entry(w.cosines[x], cos_turns(phase(g, m, x))) && is_entry(w.sines[x], sin_turns(phase(g, m, x)));
*/

#endif
