/* For any processor: the compiler maps 16-byte vectors to SSE2, NEON or plain arithmetic. */
#define KERNEL_SET kernels_portable
#define NETWORK_KERNELS network_kernels_portable
#define MODE_KERNELS mode_kernels_portable
#define VECTOR_BYTES 16
#define PRODUCT_CYCLES 1.0
#include "simd/set.inc"
