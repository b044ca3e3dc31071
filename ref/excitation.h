/* The threshold up to which an input channel counts as not exciting a mode. */
#ifndef REF_EXCITATION_H
#define REF_EXCITATION_H

#include <stdbool.h>

#include "rounding_power.h"

/* Of one field, its mean square and its variance over the points. Of several, the sums of those. */
typedef struct {
    double energy, spread;
} ref_energy;

/*@ terminates \true;
    assigns \nothing;
    ensures sums: \result.energy == a.energy + b.energy && \result.spread == a.spread + b.spread; */
ref_energy ref_energy_merge(ref_energy a, ref_energy b);

/* `roundoff` is that of the input's type. An `rcond` of zero asks for the default, which follows from it. */
/*@ requires signs: e.energy >= 0 && e.spread >= 0 && points >= 1;
    terminates \true;
    assigns \nothing;
    ensures chosen: rcond > 0 ==> \result == rcond * rcond * e.energy;
    ensures derived: rcond <= 0 ==>
      \result == rounding_power(e.energy, mean_mode != 0 ? e.energy : e.spread, points, roundoff);
    ensures sign: \result >= 0; */
double ref_threshold(ref_energy e, double points, bool mean_mode, double roundoff, double rcond);

#endif
