/* The inner loops of small least-squares problems, with a mode in each lane of a vector. */
#pragma once

#include "fourier/fold_scores.h"
#include "simd/kernels.h"

typedef struct {
    /* fast_score_folds, and the size of its scratch, which must be aligned to a cache line. */
    bool (*score_folds)(const fast_fold_job *job, const fast_fold_modes *modes, void *scratch,
                        fast_fold_scores *scores);
    size_t (*fold_bytes)(const fast_fold_job *job);
} mode_kernels;

extern const mode_kernels mode_kernels_portable, mode_kernels_avx2, mode_kernels_avx512;

/* For the instruction set of kernels_chosen. */
static inline const mode_kernels *mode_kernels_chosen(void)
{
#ifdef __x86_64__
    if (kernels_chosen() != &kernels_portable)
        return kernels_chosen() == &kernels_avx2 ? &mode_kernels_avx2 : &mode_kernels_avx512;
#endif
    return &mode_kernels_portable;
}
