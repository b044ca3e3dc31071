/* The real_kernels for the type `real`. */
#include "simd/shuffles.inc"
#include "simd/values.inc"

#include "simd/numbers.inc"
#include "simd/panels.inc"

#include "simd/columns.inc"
#include "simd/direct_sums.inc"
#include "simd/direct_values.inc"
#include "simd/interleaved.inc"
#include "simd/pairs.inc"
#include "simd/transpose.inc"

static const real_kernels NAME(kernels) = {
    .size = sizeof(real),
    .lanes = LANES,
    .all_finite = NAME(all_finite),
    .transpose_reals = NAME(transpose_reals),
    .center = NAME(center),
    .uncenter = NAME(uncenter),
    .center_pairs = NAME(center_pairs),
    .uncenter_pairs = NAME(uncenter_pairs),
    .unpair = NAME(unpair),
    .pair = NAME(pair),
    .direct_sums = NAME(direct_sums),
    .direct_values = NAME(direct_values),
    .join_parts = NAME(join_parts),
    .split_parts = NAME(split_parts),
    .gather_columns = NAME(gather_columns),
    .spread_columns = NAME(spread_columns),
    .transpose_numbers = NAME(transpose_numbers),
    .join_signs = NAME(join_signs),
    .split_signs = NAME(split_signs),
    .split = NAME(split),
    .join = NAME(join),
    .multiply_numbers = NAME(multiply_numbers),
    .add_numbers = NAME(add_numbers),
    .add_pair_interleaved = NAME(add_pair_interleaved),
    .map_interleaved = NAME(map_interleaved),
};
