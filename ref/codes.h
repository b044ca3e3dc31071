/* Encoding and decoding along one axis. Both read the functions from a table that ref_tabulate_basis made. */
#ifndef REF_CODES_H
#define REF_CODES_H

#include "bases.h"

/* The quadrature of the values against function k: its coefficient, where the functions are orthonormal on the
   line. Applied to a fit's misfit, it is the residual of the normal equations. */
/*@ requires line: line.count >= 0 && \valid_read(line.weights + (0 .. line.count - 1));
    requires inputs: \valid_read(table + (0 .. line.count - 1)) && \valid_read(values + (0 .. line.count - 1));
    requires table: \forall integer j; 0 <= j < line.count ==> table[j] == basis(family, k, line.positions[j]);
    terminates \true;
    assigns \nothing;
    ensures value: \result == quadrature(family, k, line, values, line.count); */
double ref_encode(ref_family family, int k, ref_line line, const double *table, const double *values);

/* The value at x of the series with these coefficients. */
/*@ requires inputs: count >= 0 && \valid_read(table + (0 .. count - 1)) && \valid_read(code + (0 .. count - 1));
    requires table: \forall integer i; 0 <= i < count ==> table[i] == basis(family, first + i, x);
    terminates \true;
    assigns \nothing;
    ensures value: \result == expansion(family, first, code, x, count); */
double ref_decode(ref_family family, int first, int count, double x, const double *table, const double *code);

#endif
