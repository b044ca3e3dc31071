/* Prediction: the coefficients lambda_m c_m + bias_m, and the real part of their series at a point. */
#ifndef SPEC_SERIES_H
#define SPEC_SERIES_H

#include "points.h"
#include "products.h"

/*@ // A row of lambda_m times the first n input channels.
    logic real row_times_re{L}(ref_complex *row, ref_complex *v, integer n) = n <= 0 ? 0.0 :
      row_times_re(row, v, n - 1) + times_re(row[n - 1].re, row[n - 1].im, v[n - 1].re, v[n - 1].im);
    logic real row_times_im{L}(ref_complex *row, ref_complex *v, integer n) = n <= 0 ? 0.0 :
      row_times_im(row, v, n - 1) + times_im(row[n - 1].re, row[n - 1].im, v[n - 1].re, v[n - 1].im);

    // Re sum_{k < n} c[k] exp(2 pi i <modes[k],x>)
    logic real series{L}(ref_grid g, ref_frequency *modes, ref_complex *c, integer x, integer n) = n <= 0 ? 0.0 :
      series(g, modes, c, x, n - 1) +
      times_re(c[n - 1].re, c[n - 1].im, cos_turns(phase(g, modes[n - 1], x)), sin_turns(phase(g, modes[n - 1], x)));
*/

#endif
