#include "simd/kernels.h"
#include "simd/tuning.h"

_Thread_local fast_tuning fast_forced;

static const kernel_set *supported_set(fast_simd simd)
{
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512dq");
    if (avx512 && (simd == FAST_SIMD_AVX512 || simd == FAST_SIMD_BEST))
        return &kernels_avx512;
    if (avx2 && (simd == FAST_SIMD_AVX2 || simd == FAST_SIMD_BEST))
        return &kernels_avx2;
#endif
    return simd == FAST_SIMD_PORTABLE || simd == FAST_SIMD_BEST ? &kernels_portable : NULL;
}

bool fast_simd_supported(fast_simd simd)
{
    return supported_set(simd) != NULL;
}

const kernel_set *kernels_chosen(void)
{
    return supported_set(fast_forced.simd);
}

const kernel_set *kernels_beside_fftw(void)
{
    bool narrower = fast_forced.simd == FAST_SIMD_BEST && supported_set(FAST_SIMD_AVX512);
    return narrower ? supported_set(FAST_SIMD_AVX2) : kernels_chosen();
}

cache_sizes fast_caches(void)
{
    return fast_forced.caches.first ? fast_forced.caches : caches_of_processor();
}
