/* The values of the fixed bases' functions. */
#ifndef REF_BASIS_H
#define REF_BASIS_H

#include "bases.h"
#include <limits.h>

/*@ requires degree: n >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == legendre(t, n); */
double ref_legendre(double t, int n);

/*@ requires degree: family == REF_LEGENDRE ==> k >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == basis(family, k, x); */
double ref_basis(ref_family family, int k, double x);

/*@ requires functions: count >= 0 && first + count <= INT_MAX && (family == REF_LEGENDRE ==> first >= 0);
    requires room: \valid(table + (0 .. count - 1));
    terminates \true;
    assigns table[0 .. count - 1];
    ensures table: \forall integer i; 0 <= i < count ==> table[i] == basis(family, first + i, x); */
void ref_tabulate_basis(ref_family family, int first, int count, double x, double *table);

#endif
