/* For x86-64 with AVX-512. */
#include "simd/modes/kernels.h"

#ifdef __x86_64__
#define KERNEL_SET mode_kernels_avx512
#define VECTOR_BYTES 64
#include "simd/modes/set.inc"
#endif
