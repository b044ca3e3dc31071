#include "codes.h"

double ref_encode(ref_family family, int k, ref_line line, const double *table, const double *values)
{
    (void)family, (void)k;
    double sum = 0;
    /*@ loop invariant range: 0 <= j <= line.count;
        loop invariant sum: sum == quadrature(family, k, line, values, j);
        loop assigns j, sum;
        loop variant line.count - j; */
    for (int j = 0; j < line.count; j++) {
        //@ assert entry: table[j] == basis(family, k, line.positions[j]);
        sum += line.weights[j] * table[j] * values[j];
        //@ assert step: sum == quadrature(family, k, line, values, j + 1);
    }
    return sum;
}

double ref_decode(ref_family family, int first, int count, double x, const double *table, const double *code)
{
    (void)family, (void)first, (void)x;
    double sum = 0;
    /*@ loop invariant range: 0 <= i <= count;
        loop invariant sum: sum == expansion(family, first, code, x, i);
        loop assigns i, sum;
        loop variant count - i; */
    for (int i = 0; i < count; i++) {
        //@ assert entry: table[i] == basis(family, first + i, x);
        sum += code[i] * table[i];
        //@ assert step: sum == expansion(family, first, code, x, i + 1);
    }
    return sum;
}
