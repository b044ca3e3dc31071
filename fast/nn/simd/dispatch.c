#include "nn/simd/kernels.h"
#include "simd/kernels.h"

const network_kernels *network_kernels_chosen(void)
{
#ifdef __x86_64__
    if (kernels_chosen() == &kernels_avx512)
        return &network_kernels_avx512;
    if (kernels_chosen() == &kernels_avx2)
        return &network_kernels_avx2;
#endif
    return &network_kernels_blas;
}
