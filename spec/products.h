/* Complex products, on real and imaginary parts: (a + ib)(c + id) and (a + ib) conj(c + id). */
#ifndef SPEC_PRODUCTS_H
#define SPEC_PRODUCTS_H

/*@ logic real times_re(real a, real b, real c, real d) = a * c - b * d;
    logic real times_im(real a, real b, real c, real d) = a * d + b * c;

    logic real inner_re(real a, real b, real c, real d) = a * c + b * d;
    logic real inner_im(real a, real b, real c, real d) = b * c - a * d;

    logic real square(real a, real b) = a * a + b * b;
    logic real modulus2(ref_complex z) = square(z.re, z.im);
    predicate is_zero(ref_complex z) = z.re == 0 && z.im == 0;
*/

#endif
