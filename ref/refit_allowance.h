/* How far `check` lets two fits of one mode differ. spec/refit_allowances.h explains the arguments. */
#ifndef REF_REFIT_ALLOWANCE_H
#define REF_REFIT_ALLOWANCE_H

#include <stdbool.h>

#include "refit_types.h"

#include "refit_allowances.h"

/*@ terminates \true;
    assigns \nothing;
    ensures test: \result != 0 <==> underflows(energy, samples); */
bool ref_underflows(double energy, double samples);

/*@ requires signs: sums.spread >= 0 && sums.energy >= 0 && samples >= 0 && rounding >= 0;
    terminates \true;
    assigns \nothing;
    ensures size: \result.size == \sqrt(known_square(sums.power, sums.energy, samples, output));
    ensures noise: \result.noise == channel_noise(rounding, known_square(sums.spread, sums.energy, samples, output),
                                                  sums.energy, samples, \result.size);
    ensures bulk: \result.bulk == 0;
    ensures signs: valid_measure(\result); */
ref_measure ref_measure_channel(ref_channel_sums sums, double samples, double rounding, bool output);

/* The size of what the elimination leaves of a window, which was computed as `left`, with this noise. */
/*@ requires sign: noise >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == \max(of_mode, left) + noise;
    ensures covers: \result >= of_mode && \result >= left; */
double ref_window_size(double of_mode, double left, double noise);

/*@ requires sign: threshold >= 0;
    terminates \true;
    assigns \nothing;
    ensures test: \result != 0 <==> near_threshold(size, noise, threshold);
    ensures needs_noise: noise <= 0 ==> \result == 0; */
bool ref_near_threshold(double size, double noise, double threshold);

/*@ terminates \true;
    assigns \nothing;
    ensures test: \result != 0 <==> far_below_threshold(power, threshold);
    ensures unexcited: \result != 0 && threshold >= 0 ==> power < threshold; */
bool ref_far_below_threshold(double power, double threshold);

/*@ requires signs: additions >= 0 && damping >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == window_rounding(additions, damping);
    ensures sign: \result >= 0; */
double ref_window_rounding(double additions, double damping);

/*@ requires signs: valid_measure(input) && valid_measure(row) && rounding >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == gradient_allowance(input, row, rounding);
    ensures sign: \result >= 0;
    ensures only_rounding: input.noise == 0 && row.noise == 0 && rounding == 0 ==> \result == 0; */
double ref_gradient_allowance(ref_measure input, ref_measure row, double rounding);

/*@ requires signs: bound > 0 && distance >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == pull_of_bound(cross, curvature, bound, distance);
    ensures sign: \result >= 0;
    ensures slack: cross <= curvature * bound ==> \result == 0; */
double ref_pull_of_bound(double cross, double curvature, double bound, double distance);

#endif
