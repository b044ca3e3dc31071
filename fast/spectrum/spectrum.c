#include "spectrum/spectrum.h"
#include "buffer.h"
#include <stdlib.h>

fast_status spectrum_create(const spectrum_plan *plan, spectrum *work)
{
    size_t channels = (size_t)plan->grid.channels;
    *work = (spectrum){
        .plan = plan,
        .channels = buffer_zeroed(channels, sizeof(channel_summary)),
        .stores = buffer_create(channels, plan->store_bytes),
        .staged = buffer_create(plan->rows * plan->columns, plan->reals->size),
        .slabs = buffer_zeroed(spectrum_slab_bytes(plan), 1),
        .transformed = buffer_zeroed(spectrum_slab_bytes(plan), 1),
    };
    return work->channels && work->stores && work->staged && work->slabs && work->transformed
               ? FAST_OK
               : FAST_NO_MEMORY;
}

void spectrum_release(spectrum *work)
{
    free(work->channels);
    free(work->stores);
    free(work->staged);
    free(work->slabs);
    free(work->transformed);
}
