/* How far `check` lets rounding move a transform, a prediction and an error. spec/allowances.h explains the arguments.
   In doubles, an argument that is NaN makes the result NaN, which ref_discrepancy refuses. */
#ifndef REF_ALLOWANCE_H
#define REF_ALLOWANCE_H

#include <stdbool.h>
#include <stddef.h>

#include "allowances.h"

#define REF_LEAST_SQUARE 0x1.56e1fc2f8f359p-997

/*@ requires points: 0 <= doublings <= 64;
    terminates \true;
    assigns \nothing;
    ensures value: \result == transform_rounding(doublings, single);
    ensures small: 0 < \result < (single != 0 ? 0x1p-14 : 0x1p-43); */
double ref_transform_rounding(double doublings, bool single);

/*@ requires sizes: are_sizes(gains, count) && are_sizes(sizes, count);
    terminates \true;
    assigns \nothing;
    ensures value: \result == own + carried(gains, sizes, count);
    ensures grows: \result >= own; */
double ref_with_carried(double own, const double *gains, const double *sizes, size_t count);

/*@ requires signs: input_rounding >= 0 && inputs >= 0 && output_rounding >= 0 && modes >= 0 && series >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == point_allowance(input_rounding, inputs, output_rounding, modes, series);
    ensures sign: \result >= 0;
    ensures exact_zeros: inputs == 0 && series == 0 ==> \result == 0; */
double ref_point_allowance(double input_rounding, double inputs, double output_rounding, double modes,
                           double series);

/*@ requires signs: noise >= 0 && count >= 1;
    terminates \true;
    assigns \nothing;
    ensures value: \result == noise_of_mean(noise, count);
    ensures sign: \result >= 0; */
double ref_noise_of_mean(double noise, double count);

/*@ requires signs: rounding >= 0 && height >= 0 && points >= 1;
    terminates \true;
    assigns \nothing;
    ensures value: \result == spike_noise(rounding, height, points);
    ensures sign: \result >= 0; */
double ref_spike_noise(double rounding, double height, double points);

/*@ requires signs: rounding >= 0 && half >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == round_trip_noise(rounding, half);
    ensures sign: \result >= 0; */
double ref_round_trip_noise(double rounding, double half);

/*@ requires signs: rounding >= 0 && whole >= 0 && varying >= 0 && error >= 0 && additions >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == squares_allowance(rounding, whole, varying, error, additions);
    ensures sign: \result >= 0; */
double ref_squares_allowance(double rounding, double whole, double varying, double error, double additions);

/*@ requires signs: of_squares >= 0 && values >= 1;
    terminates \true;
    assigns \nothing;
    ensures value: \result == mse_allowance(of_squares, values);
    ensures sign: \result > 0; */
double ref_mse_allowance(double of_squares, double values);

/*@ requires signs: reach >= 0 && terms >= 0 && rms >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == rms_allowance(reach, terms, rms);
    ensures covers: \result > reach; */
double ref_rms_allowance(double reach, double terms, double rms);

/*@ requires signs: terms >= 0 && size >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == sum_allowance(terms, size);
    ensures sign: \result > 0; */
double ref_sum_allowance(double terms, double size);

#endif
