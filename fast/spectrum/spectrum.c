#include "spectrum/spectrum.h"
#include "support/buffer.h"
#include <stdlib.h>

fast_status spectrum_create(const spectrum_plan *plan, const spectrum *lender, spectrum *work)
{
    size_t channels = (size_t)plan->grid.channels, chunk_bytes = slab_bytes(plan, plan->chunks.chunk_slabs);
    *work = (spectrum){
        .plan = plan,
        .channels = buffer_zeroed(channels, sizeof(channel_summary)),
        .slab_buffers = lender ? lender->slab_buffers : buffer_zeroed(channels, plan->slab_buffer_bytes),
        .borrows_slab_buffers = lender != NULL,
        .staged = buffer_create(plan->points, plan->reals->size),
        .scratch = buffer_zeroed(plan->scratch_bytes, 1),
        .transformed = buffer_zeroed(plan->sums_other_axes ? plan->other_axes_bytes : chunk_bytes, 1),
        .slab_scratch = buffer_zeroed(plan->slab_fft.scratch_bytes, 1),
        .aliases = buffer_create(chunk_bytes, 1),
    };
    bool made = work->channels && work->slab_buffers && work->staged && work->scratch && work->transformed &&
                work->slab_scratch && work->aliases;
    return made ? FAST_OK : FAST_NO_MEMORY;
}

void spectrum_release(spectrum *work)
{
    free(work->channels);
    if (!work->borrows_slab_buffers)
        free(work->slab_buffers);
    free(work->staged);
    free(work->scratch);
    free(work->transformed);
    free(work->slab_scratch);
    free(work->aliases);
}
