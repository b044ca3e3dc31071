/* Judges the answer of a matrix solver, which is itself outside the proofs. spec/nearly_least_loss.h bounds the loss
   of a matrix that passes. */
#ifndef REF_ACCEPTANCE_H
#define REF_ACCEPTANCE_H

#include "estimator_types.h"

#include "accepted_matrices.h"

/*@ requires channels: valid_channels(c) && j < c.inputs && input_power(c, settings, j) > 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == noise_share(c, settings, j);
    ensures sign: \result > 0; */
double ref_noise_share(ref_channels c, ref_settings settings, size_t j);

/* `price` is what the solver added to the ridge's penalty to meet the bound. It need not be trusted. A NaN is refused. */
/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier) && valid_settings(settings);
    terminates \true;
    assigns \nothing;
    ensures verdict: \result != 0 <==> accepted(c, settings, multiplier, price); */
bool ref_accepts(ref_channels c, ref_settings settings, const ref_complex *multiplier, double price);

#endif
