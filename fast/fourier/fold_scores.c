#include "fourier/fold_scores.h"
#include "simd/modes/kernels.h"
#include "support/buffer.h"

struct fast_fold_work {
    const fast_fold_job *job;
    const mode_kernels *kernels;
    _Alignas(CACHE_LINE) char scratch[];
};

fast_fold_work *fast_fold_work_create(const fast_fold_job *job)
{
    const mode_kernels *kernels = kernels_chosen()->modes;
    fast_fold_work *work = buffer_create(1, sizeof *work + kernels->fold_bytes(job));
    if (work) {
        work->job = job;
        work->kernels = kernels;
    }
    return work;
}

bool fast_score_folds(fast_fold_work *work, const fast_fold_modes *modes, fast_fold_scores *scores)
{
    return work->kernels->score_folds(work->job, modes, work->scratch, scores);
}
