/* The gradient of the loss, weighted so that no channel's units matter, and summed over the matrix. */
#ifndef REF_GRADIENT_SUMS_H
#define REF_GRADIENT_SUMS_H

#include "estimator_types.h"
#include "misfit.h"

/* Inner products of the gradient g and the multiplier a, and the entries of a that are not zero
   though their input is unexcited. */
typedef struct {
    double gg, ga, aa, strays;
} ref_gradient_sums;

/*@ terminates \true;
    assigns \nothing;
    ensures value: \result == inverse_root(x);
    ensures sign: \result > 0; */
double ref_inverse_root(double x);

/*@ terminates \true;
    assigns \nothing;
    ensures value: \result == weighted_inner(weight, x.re, x.im, y.re, y.im); */
double ref_weighted_inner(double weight, ref_complex x, ref_complex y);

/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier);
    terminates \true;
    assigns \nothing;
    ensures gg: \result.gg == gg_sum(c, settings, multiplier, price, entries(c));
    ensures ga: \result.ga == ga_sum(c, settings, multiplier, price, entries(c));
    ensures aa: \result.aa == aa_sum(c, settings, multiplier, entries(c));
    ensures strays: \result.strays == strays(c, settings, multiplier, entries(c)); */
ref_gradient_sums ref_sum_gradient(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                                   double price);

#endif
