/* What it means for a ref_moments to be the statistics of samples. */
#ifndef SPEC_STATISTICS_H
#define SPEC_STATISTICS_H

#include "products.h"

/*@ // The sums of x and of x conj(y) over the first n samples.
    logic real total_re{L}(ref_complex *x, integer n) = n <= 0 ? 0.0 : total_re(x, n - 1) + x[n - 1].re;
    logic real total_im{L}(ref_complex *x, integer n) = n <= 0 ? 0.0 : total_im(x, n - 1) + x[n - 1].im;

    logic real products_re{L}(ref_complex *x, ref_complex *y, integer n) = n <= 0 ? 0.0 :
      products_re(x, y, n - 1) + inner_re(x[n - 1].re, x[n - 1].im, y[n - 1].re, y[n - 1].im);
    logic real products_im{L}(ref_complex *x, ref_complex *y, integer n) = n <= 0 ? 0.0 :
      products_im(x, y, n - 1) + inner_im(x[n - 1].re, x[n - 1].im, y[n - 1].re, y[n - 1].im);

    // With these, WP reads an array's element whole wherever it appears, and so sees that it is the same.
    logic real count_of(ref_moments m) = m.count;
    logic real mean_x_re(ref_moments m) = m.mean_x.re;
    logic real mean_x_im(ref_moments m) = m.mean_x.im;
    logic real mean_y_re(ref_moments m) = m.mean_y.re;
    logic real mean_y_im(ref_moments m) = m.mean_y.im;

    // The co-moment about zero.
    logic real uncentred_re(ref_moments m) =
      m.comoment.re + m.count * inner_re(m.mean_x.re, m.mean_x.im, m.mean_y.re, m.mean_y.im);
    logic real uncentred_im(ref_moments m) =
      m.comoment.im + m.count * inner_im(m.mean_x.re, m.mean_x.im, m.mean_y.re, m.mean_y.im);

    // A fit with a bias uses co-moments about the means, and one without uses those about zero.
    logic real moment_re(ref_moments m, integer centred) = centred != 0 ? m.comoment.re : uncentred_re(m);
    logic real moment_im(ref_moments m, integer centred) = centred != 0 ? m.comoment.im : uncentred_im(m);

    // m stands for n samples whose x, y and x conj(y) have these sums.
    predicate has_sums(ref_moments m, real n, real x_re, real x_im, real y_re, real y_im,
                       real xy_re, real xy_im) =
      m.count == n &&
      m.count * m.mean_x.re == x_re && m.count * m.mean_x.im == x_im &&
      m.count * m.mean_y.re == y_re && m.count * m.mean_y.im == y_im &&
      uncentred_re(m) == xy_re && uncentred_im(m) == xy_im;

    // m is the statistics of the first n samples. Where they will not be centred, its means may be anything.
    predicate summarises{L}(ref_moments m, ref_complex *x, ref_complex *y, integer n, integer centred) =
      m.count == n && uncentred_re(m) == products_re(x, y, n) && uncentred_im(m) == products_im(x, y, n) &&
      (centred != 0 ==> m.count * m.mean_x.re == total_re(x, n) && m.count * m.mean_x.im == total_im(x, n) &&
                        m.count * m.mean_y.re == total_re(y, n) && m.count * m.mean_y.im == total_im(y, n));
*/

#endif
