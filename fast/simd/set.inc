/* Defines KERNEL_SET for vectors of VECTOR_BYTES: each loop over reals once in floats and once in doubles. */
#include "simd/kernels.h"
#include "support/buffer.h"
#include <math.h>
#include <string.h>

#include "simd/planes.inc"
#include "simd/vector.inc"

#define real float
#define REAL_BYTES 4
#include "simd/reals.inc"
#undef real
#undef REAL_BYTES

#define real double
#define REAL_BYTES 8
#include "simd/reals.inc"
#undef real
#undef REAL_BYTES

#define real float
#define REAL_BYTES 4
#include "simd/fno/set.inc"

extern const struct network_kernels NETWORK_KERNELS;
extern const struct mode_kernels MODE_KERNELS;
const kernel_set KERNEL_SET = {&kernels_float, &kernels_double, &plane_loops,  &NETWORK_KERNELS,
                               &fno_loops,     &MODE_KERNELS,   PRODUCT_CYCLES};
