/* For x86-64 with AVX2 and FMA, which rules.mk turns on for this file alone. */
#include "simd/kernels.h"

#ifdef __x86_64__
#define KERNEL_SET kernels_avx2
#define NETWORK_KERNELS network_kernels_avx2
#define MODE_KERNELS mode_kernels_avx2
#define VECTOR_BYTES 32
#define PRODUCT_CYCLES 0.72
#include "simd/set.inc"
#endif
