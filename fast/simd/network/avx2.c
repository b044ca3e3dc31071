/* For x86-64 with AVX2 and FMA. */
#include "simd/network/kernels.h"

#ifdef __x86_64__
#define KERNEL_SET network_kernels_avx2
#define VECTOR_BYTES 32
#define BLOCK_ROWS 4
#define WIDEN(address) _mm256_cvtps_pd(_mm_loadu_ps(address))
#define ADD_LANES(v) (((v)[0] + (v)[2]) + ((v)[1] + (v)[3]))
#include "simd/network/tiles.inc"
#endif
