#include "codes.h"

/* Each loop's step is a function of its own, so that the provers meet it without the table's quantifier. */

/*@ requires point: j >= 0 && \valid_read(line.weights + j) && \valid_read(values + j);
    requires entry: entry == basis(family, k, line.positions[j]);
    terminates \true;
    assigns \nothing;
    ensures step: quadrature(family, k, line, values, j + 1) == quadrature(family, k, line, values, j) + \result; */
static inline double weighted_value(ref_family family, int k, ref_line line, const double *values, int j,
                                    double entry)
{
    (void)family, (void)k;
    double term = line.weights[j] * entry * values[j];
    //@ assert term: term == quadrature_term(family, k, line, values, j);
    return term;
}

double ref_encode(ref_family family, int k, ref_line line, const double *table, const double *values)
{
    double sum = 0;
    /*@ loop invariant range: 0 <= j <= line.count;
        loop invariant sum: sum == quadrature(family, k, line, values, j);
        loop assigns j, sum;
        loop variant line.count - j; */
    for (int j = 0; j < line.count; j++)
        sum += weighted_value(family, k, line, values, j, table[j]);
    return sum;
}

/*@ requires coefficient: i >= 0 && \valid_read(code + i);
    requires entry: entry == basis(family, first + i, x);
    terminates \true;
    assigns \nothing;
    ensures step: expansion(family, first, code, x, i + 1) == expansion(family, first, code, x, i) + \result; */
static inline double scaled_function(ref_family family, int first, double x, const double *code, int i,
                                     double entry)
{
    (void)family, (void)first, (void)x;
    double term = code[i] * entry;
    //@ assert term: term == expansion_term(family, first, code, x, i);
    return term;
}

double ref_decode(ref_family family, int first, int count, double x, const double *table, const double *code)
{
    double sum = 0;
    /*@ loop invariant range: 0 <= i <= count;
        loop invariant sum: sum == expansion(family, first, code, x, i);
        loop assigns i, sum;
        loop variant count - i; */
    for (int i = 0; i < count; i++)
        sum += scaled_function(family, first, x, code, i, table[i]);
    return sum;
}
