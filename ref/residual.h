/* The residual of the optimality conditions for one mode with several channels. proofs/zero_residual.c
   shows that where it is zero, no admissible matrix has a smaller loss. */
#ifndef REF_RESIDUAL_H
#define REF_RESIDUAL_H

#include "estimator_types.h"
#include "misfit.h"

/* Each is free of units, and zero at the optimum. */
typedef struct {
    double gradient; /* sum of the squared correlations of each output's error with each excited input */
    double bias;     /* sum of the biases' squared errors, each over its output's mean square */
    double bound;    /* squared norm's relative excess over the bound, or with a price its distance from it */
    double strays;   /* entries that are not zero though their input is unexcited */
} ref_residual;

/* `price` is the bound's Lagrange multiplier: zero inside the bound, and ref_bound_price on its rim. */
/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier) && valid_settings(settings);
    requires bias: \valid_read(bias + (0 .. c.outputs - 1));
    terminates \true;
    assigns \nothing;
    ensures gradient: \result.gradient == gg_sum(c, settings, multiplier, price, entries(c));
    ensures bias: \result.bias == bias_misfit(c, settings, multiplier, bias, c.outputs);
    ensures bound: \result.bound == bound_misfit(frobenius2(multiplier, entries(c)), settings, price);
    ensures strays: \result.strays == strays(c, settings, multiplier, entries(c)); */
ref_residual ref_optimality_residual(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                                     const ref_complex *bias, double price);

/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier);
    terminates \true;
    assigns \nothing;
    ensures value: \result == best_price(c, settings, multiplier);
    ensures sign: \result >= 0; */
double ref_bound_price(ref_channels c, ref_settings settings, const ref_complex *multiplier);

#endif
