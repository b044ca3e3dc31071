/* The real_kernels for the type `real`. */
#include "simd/values.inc"

#include "simd/direct.inc"
#include "simd/numbers.inc"
#include "simd/pairs.inc"

static const real_kernels NAME(kernels) = {
    .size = sizeof(real),
    .lanes = LANES,
    .pass_modes = PASS_MODES,
    .all_finite = NAME(all_finite),
    .center = NAME(center),
    .uncenter = NAME(uncenter),
    .center_pairs = NAME(center_pairs),
    .uncenter_pairs = NAME(uncenter_pairs),
    .unpair = NAME(unpair),
    .pair = NAME(pair),
    .direct_sums = NAME(direct_sums),
    .direct_values = NAME(direct_values),
    .split = NAME(split),
    .join = NAME(join),
    .add_numbers = NAME(add_numbers),
};
