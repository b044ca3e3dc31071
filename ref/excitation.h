/* The threshold up to which an input channel counts as not exciting a mode. */
#ifndef REF_EXCITATION_H
#define REF_EXCITATION_H

#include "estimator_types.h"
#include "rounding_power.h"

/*@ terminates \true;
    assigns \nothing;
    ensures sums: \result.energy == a.energy + b.energy && \result.spread == a.spread + b.spread; */
ref_energy ref_energy_merge(ref_energy a, ref_energy b);

/* For entry k of a list of modes, of which the mean mode is the first. */
/*@ requires signs: valid_noise(e, noise);
    terminates \true;
    assigns \nothing;
    ensures value: \result == threshold_of(e, noise, k);
    ensures sign: \result >= 0; */
double ref_threshold(ref_energy e, ref_noise noise, size_t k);

#endif
