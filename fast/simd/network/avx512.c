/* For x86-64 with AVX-512 F, VL and DQ. */
#include "simd/network/kernels.h"

#ifdef __x86_64__
#define KERNEL_SET network_kernels_avx512
#define VECTOR_BYTES 64
#define BLOCK_ROWS 16
#define WIDEN(address) _mm512_cvtps_pd(_mm256_loadu_ps(address))
#define ADD_LANES(v) _mm512_reduce_add_pd(v)
#include "simd/network/tiles.inc"
#endif
