/* Functions that are orthonormal on [0, 1], and the sums that encode and decode with them. */
#ifndef SPEC_BASES_H
#define SPEC_BASES_H

#include "../ref/basis_types.h"

/*@ // P_n(t), by Bonnet's recurrence. One step gives the pair (P_n, P_(n-1)); `lower` picks the second.
    logic real legendre_pair(real t, boolean lower, integer n) = n <= 0 ? (lower ? 0.0 : 1.0) :
      lower ? legendre_pair(t, \false, n - 1) :
      ((2 * n - 1) * t * legendre_pair(t, \false, n - 1) - (n - 1) * legendre_pair(t, \true, n - 1)) / n;
    logic real legendre(real t, integer n) = legendre_pair(t, \false, n);

    // The fourier family has its sines at negative k.
    logic real basis(integer family, integer k, real x) =
      family == REF_LEGENDRE ? \sqrt(2.0 * k + 1) * legendre(2 * x - 1, k) :
      family == REF_SINE ? \sqrt(2.0) * \sin(\pi * k * x) :
      k == 0 ? 1.0 :
      family == REF_COSINE ? \sqrt(2.0) * \cos(\pi * k * x) :
      k > 0 ? \sqrt(2.0) * \cos(2 * \pi * k * x) : \sqrt(2.0) * \sin(-2 * \pi * k * x);

    logic real quadrature_term{L}(integer family, integer k, ref_line line, double *u, integer j) =
      line.weights[j] * basis(family, k, line.positions[j]) * u[j];
    logic real quadrature{L}(integer family, integer k, ref_line line, double *u, integer n) = n <= 0 ? 0.0 :
      quadrature(family, k, line, u, n - 1) + quadrature_term(family, k, line, u, n - 1);

    logic real expansion_term{L}(integer family, integer first, double *a, real x, integer i) =
      a[i] * basis(family, first + i, x);
    logic real expansion{L}(integer family, integer first, double *a, real x, integer n) = n <= 0 ? 0.0 :
      expansion(family, first, a, x, n - 1) + expansion_term(family, first, a, x, n - 1);
*/

#endif
