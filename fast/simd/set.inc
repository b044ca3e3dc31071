/* Defines KERNEL_SET for vectors of VECTOR_BYTES: each loop over reals once in floats and once in doubles. */
#include "buffer.h"
#include "simd/kernels.h"

#include "simd/planes.inc"

#define real float
#define NAME(name) name##_float
#include "simd/reals.inc"
#undef real
#undef NAME

#define real double
#define NAME(name) name##_double
#include "simd/reals.inc"

const kernel_set KERNEL_SET = {&kernels_float, &kernels_double, &plane_loops};
