/* The real_kernels for the type `real`. */
#include "simd/values.inc"

#include "simd/folds.inc"
#include "simd/numbers.inc"
#include "simd/pairs.inc"

static const real_kernels NAME(kernels) = {
    .size = sizeof(real),
    .lanes = LANES,
    .all_finite = NAME(all_finite),
    .center = NAME(center),
    .uncenter = NAME(uncenter),
    .center_pairs = NAME(center_pairs),
    .uncenter_pairs = NAME(uncenter_pairs),
    .unpair = NAME(unpair),
    .pair = NAME(pair),
    .fold = NAME(fold),
    .unfold = NAME(unfold),
    .combine = NAME(combine),
    .zip = NAME(zip),
    .unzip = NAME(unzip),
    .split = NAME(split),
    .join = NAME(join),
    .add_numbers = NAME(add_numbers),
};
