/* For x86-64 with AVX-512 F, VL and DQ, which rules.mk turns on for this file alone. */
#include "simd/kernels.h"

#ifdef __x86_64__
#define KERNEL_SET kernels_avx512
#define NETWORK_KERNELS network_kernels_avx512
#define MODE_KERNELS mode_kernels_avx512
#define VECTOR_BYTES 64
/* An estimate, between processors with two full-width multipliers and those with half of that. */
#define PRODUCT_CYCLES 1.1
#include "simd/set.inc"
#endif
