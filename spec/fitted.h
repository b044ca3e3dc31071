/* The estimator on every mode, for one channel on each side. A mode's statistics are then three pairs of channels:
 * (V, V), (W, V) and (W, W). */
#ifndef SPEC_FITTED_H
#define SPEC_FITTED_H

#include "mode_fit.h"
#include "rounding_power.h"

/*@ predicate counted{L}(ref_moments *pairs, integer n) = \forall integer k; 0 <= k < n ==> count_of(pairs[3 * k]) >= 0;

    // `energy` is the input's. The first n modes are solved, of which the mean mode comes first.
    predicate fitted{L}(ref_complex *multiplier, ref_complex *bias, ref_moments *pairs, ref_energy energy,
                        ref_noise noise, ref_settings s, integer n) =
      \forall integer k; 0 <= k < n ==>
        solves(multiplier[k], bias[k], pairs[3 * k], pairs[3 * k + 1], threshold_of(energy, noise, k), s);
*/

#endif
