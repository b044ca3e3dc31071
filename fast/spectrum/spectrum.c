#include "spectrum/spectrum.h"
#include "support/buffer.h"
#include <stdlib.h>

fast_status spectrum_create(const spectrum_plan *plan, const spectrum *lender, spectrum *work)
{
    size_t channels = (size_t)plan->grid.channels, chunk_bytes = slab_bytes(plan, plan->chunks.chunk_slabs);
    *work = (spectrum){
        .plan = plan,
        .channels = buffer_zeroed(channels, sizeof(channel_summary)),
        .stores = lender ? lender->stores : buffer_zeroed(channels, plan->store_bytes),
        .borrows_stores = lender != NULL,
        .staged = buffer_create(plan->lead * plan->across, plan->reals->size),
        .scratch = buffer_zeroed(plan->scratch_bytes, 1),
        .numbers = buffer_zeroed(plan->direct_second_axis ? plan->second_axis_bytes : chunk_bytes, 1),
        .aliases = buffer_create(chunk_bytes, 1),
    };
    bool made =
        work->channels && work->stores && work->staged && work->scratch && work->numbers && work->aliases;
    return made ? FAST_OK : FAST_NO_MEMORY;
}

void spectrum_release(spectrum *work)
{
    free(work->channels);
    if (!work->borrows_stores)
        free(work->stores);
    free(work->staged);
    free(work->scratch);
    free(work->numbers);
    free(work->aliases);
}
