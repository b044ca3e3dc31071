/* For any processor. */
#define KERNEL_SET mode_kernels_portable
#define VECTOR_BYTES 16
#include "simd/modes/set.inc"
