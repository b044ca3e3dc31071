/* The predicates of spec/mode_fit.h and spec/rounding_power.h, in C. */
#pragma once

#include "ref/estimator_types.h"

static inline bool valid_settings(ref_settings s)
{
    return s.ridge >= 0 && (!s.bounded || s.bound > 0);
}

static inline bool valid_noise(ref_energy e, ref_noise noise)
{
    return e.energy >= 0 && e.spread >= 0 && noise.points >= 1;
}
