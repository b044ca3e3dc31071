/* From the statistics of every mode to the multiplier, for one channel on each side. */
#ifndef REF_SOLVE_H
#define REF_SOLVE_H

#include <limits.h>

#include "estimator_types.h"
#include "fitted.h"

/*@ requires settings: valid_settings(settings) && valid_noise(energy, noise) && 0 <= 3 * count <= INT_MAX;
    requires statistics: \valid_read(pairs + (0 .. 3 * count - 1)) && counted(pairs, count);
    requires room: \valid(multiplier + (0 .. count - 1)) && \valid(bias + (0 .. count - 1));
    requires apart: \separated(pairs + (0 .. 3 * count - 1), multiplier + (0 .. count - 1), bias + (0 .. count - 1));
    terminates \true;
    assigns multiplier[0 .. count - 1], bias[0 .. count - 1];
    ensures closed_form: fitted(multiplier, bias, pairs, energy, noise, settings, count); */
void ref_solve(const ref_moments *pairs, int count, ref_energy energy, ref_noise noise, ref_settings settings,
               ref_complex *multiplier, ref_complex *bias);

#endif
