/* A field's mean, mean square and variance over its n points. */
#ifndef REF_FIELD_H
#define REF_FIELD_H

#include "field_sums.h"

/*@ requires field: n >= 1 && \valid_read(field + (0 .. n - 1));
    terminates \true;
    assigns \nothing;
    ensures mean: \result == field_mean(field, n); */
double ref_field_mean(const double *field, int n);

/*@ requires field: n >= 1 && \valid_read(field + (0 .. n - 1));
    terminates \true;
    assigns \nothing;
    ensures mean_square: \result == field_mean_square(field, n); */
double ref_field_mean_square(const double *field, int n);

/*@ requires field: n >= 1 && \valid_read(field + (0 .. n - 1));
    terminates \true;
    assigns \nothing;
    ensures variance: \result == field_variance(field, n); */
double ref_field_variance(const double *field, int n);

#endif
