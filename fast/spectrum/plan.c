#include "spectrum/plan.h"
#include "simd/tuning.h"
#include "support/buffer.h"
#include <stdlib.h>

static fast_status plan_slabs(spectrum_plan *plan)
{
    size_t stored = plan->slab_pitch, transformed = plan->transformed_pitch;
    plan->slab_fft = (complex_fft){.reals = plan->reals,
                                   .inverse = plan->inverse,
                                   .rank = plan->grid.axes - 1,
                                   .count = plan->chunks.chunk_slabs,
                                   .from_pitch = plan->inverse ? transformed : stored,
                                   .to_pitch = plan->inverse ? stored : transformed};
    for (int a = 1; a < plan->grid.axes; a++) {
        plan->slab_fft.extents[a - 1] = (size_t)plan->grid.extents[plan->chunks.order[a]];
        plan->slab_fft.modes[a - 1] = (size_t)plan->chunks.modes[a];
    }
    return complex_fft_prepare(plan->planning, &plan->slab_fft);
}

static void size_slab_buffer(spectrum_plan *plan)
{
    const mode_chunks *chunks = &plan->chunks;
    plan->lead = (size_t)plan->grid.extents[chunks->order[0]];
    plan->slab_points = 1;
    for (int a = 1; a < chunks->axes; a++)
        plan->slab_points *= (size_t)plan->grid.extents[chunks->order[a]];
    plan->points = plan->lead * plan->slab_points;
    plan->resolved_slabs = size_min(chunks->slabs, plan->lead / 2 + 1);
    plan->transformed_pitch = transformed_pitch(chunks->axes, plan->slab_points);
    plan->slab_pitch = chunks->axes == 1 ? 1
                                         : padded_count(round_up(plan->transformed_pitch, plan->reals->lanes),
                                                        number_bytes(plan, 1));
    plan->slab_buffer_bytes = slab_bytes(plan, round_up(plan->resolved_slabs, chunks->chunk_slabs));
    /* Both sides' buffers share the cache with the sums, which are twice as large. */
    plan->prefetch_slabs =
        size_product(plan->slab_buffer_bytes, (size_t)plan->grid.channels) > fast_caches().second / 5;
}

fast_status spectrum_plan_prepare(spectrum_plan *plan)
{
    plan->reals = plan->grid.single ? plan->kernels->floats : plan->kernels->doubles;
    spectrum_plan_suit_grid(plan);
    size_slab_buffer(plan);
    fast_status status = plan->method->prepare(plan);
    if (status == FAST_OK && plan->grid.axes > 1)
        status = plan->sums_other_axes ? other_axes_prepare(plan) : plan_slabs(plan);
    if (status == FAST_OK && !plan->sums_other_axes)
        status = spectrum_find_runs(plan);
    return status == FAST_OK ? spectrum_find_factors(plan) : status;
}

void spectrum_plan_release(spectrum_plan *plan)
{
    fft_release(&plan->line_fft);
    chirp_release(&plan->line_chirp);
    complex_fft_release(&plan->lead_fft);
    complex_fft_release(&plan->slab_fft);
    free(plan->lead_sums.waves);
    for (int a = 1; a < FAST_MAX_AXES; a++)
        free(plan->slab_sums[a - 1].waves);
    free(plan->phases);
    free(plan->runs);
    free(plan->factors);
}
