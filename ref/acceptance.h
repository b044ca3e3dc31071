/* Judges the answer of a matrix solver, which is itself outside the proofs. */
#ifndef REF_ACCEPTANCE_H
#define REF_ACCEPTANCE_H

#include "estimator_types.h"
#include "misfit.h"

/*@ requires channels: valid_channels(c);
    terminates \true;
    assigns \nothing;
    ensures value: \result == rank_cutoff(c, settings, c.inputs); */
double ref_rank_cutoff(ref_channels c, ref_settings settings);

/* Whether the residual is as small as the rank cutoff and rounding allow. A NaN is refused. */
/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier) && valid_settings(settings);
    requires bias: \valid_read(bias + (0 .. c.outputs - 1));
    terminates \true;
    assigns \nothing;
    ensures verdict: \result != 0 <==> nearly_optimal(c, settings, multiplier, bias, 0) ||
      nearly_optimal(c, settings, multiplier, bias, best_price(c, settings, multiplier)); */
bool ref_accepts(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                 const ref_complex *bias);

#endif
