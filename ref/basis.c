#include "basis.h"
#include "arithmetic.h"
#include "real_math.h"

double ref_legendre(double t, int n)
{
    double value = 1, lower = 0;
    /*@ loop invariant range: 0 <= k <= n;
        loop invariant value: value == legendre_pair(t, \false, k);
        loop invariant lower: lower == legendre_pair(t, \true, k);
        loop assigns k, value, lower;
        loop variant n - k; */
    for (int k = 0; k < n; k++) {
        double next = divide((2.0 * k + 1) * t * value - k * lower, k + 1.0);
        lower = value;
        value = next;
    }
    return value;
}

double ref_basis(ref_family family, int k, double x)
{
    if (family == REF_LEGENDRE)
        return sqrt(2.0 * k + 1) * ref_legendre(2 * x - 1, k);
    if (family == REF_SINE)
        return sqrt(2) * sin(ref_pi() * k * x);
    if (k == 0)
        return 1;
    if (family == REF_COSINE)
        return sqrt(2) * cos(ref_pi() * k * x);
    return k > 0 ? sqrt(2) * cos(2 * ref_pi() * k * x) : sqrt(2) * sin(-2 * ref_pi() * k * x);
}

void ref_tabulate_basis(ref_family family, int first, int count, double x, double *table)
{
    /*@ loop invariant range: 0 <= i <= count;
        loop invariant table: \forall integer l; 0 <= l < i ==> table[l] == basis(family, first + l, x);
        loop assigns i, table[0 .. count - 1];
        loop variant count - i; */
    for (int i = 0; i < count; i++)
        table[i] = ref_basis(family, first + i, x);
}
