/* For x86-64 with AVX2 and FMA. */
#include "simd/modes/kernels.h"

#ifdef __x86_64__
#define KERNEL_SET mode_kernels_avx2
#define VECTOR_BYTES 32
#include "simd/modes/set.inc"
#endif
