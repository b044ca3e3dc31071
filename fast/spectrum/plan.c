#include "spectrum/plan.h"
#include "support/buffer.h"
#include <stdlib.h>

enum { CACHED_SLAB_BYTES = 200 << 10 };

static fast_status plan_slabs(spectrum_plan *plan)
{
    ptrdiff_t stored = (ptrdiff_t)plan->slab_pitch, transformed = (ptrdiff_t)plan->transformed_pitch,
              stride = 1;
    fft_problem problem = {.single = plan->grid.single,
                           .inverse = plan->inverse,
                           .rank = plan->grid.axes - 1,
                           .batch = {(ptrdiff_t)plan->chunks.chunk_slabs,
                                     plan->inverse ? transformed : stored,
                                     plan->inverse ? stored : transformed}};
    for (int a = problem.rank; a > 0; a--) {
        ptrdiff_t extent = plan->grid.extents[plan->chunks.order[a]];
        problem.axes[a - 1] = (fftw_iodim64){extent, stride, stride};
        stride *= extent;
    }
    return fft_create(plan->planning, &problem, slab_bytes(plan, plan->chunks.chunk_slabs), &plan->slab_fft);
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
    plan->prefetch_slabs =
        size_product(plan->slab_buffer_bytes, (size_t)plan->grid.channels) > CACHED_SLAB_BYTES;
}

fast_status spectrum_plan_prepare(spectrum_plan *plan)
{
    plan->reals = plan->grid.single ? plan->kernels->floats : plan->kernels->doubles;
    size_slab_buffer(plan);
    fast_status status = plan->method->prepare(plan);
    if (status == FAST_OK && plan->grid.axes > 1)
        status = plan->direct_second_axis ? second_axis_prepare(plan) : plan_slabs(plan);
    if (status == FAST_OK)
        status = spectrum_find_runs(plan);
    return status == FAST_OK ? spectrum_find_factors(plan) : status;
}

void spectrum_plan_release(spectrum_plan *plan)
{
    fft_release(&plan->lead_fft);
    fft_release(&plan->slab_fft);
    free(plan->lead_sums.waves);
    free(plan->slab_sums.waves);
    free(plan->phases);
    free(plan->runs);
    free(plan->factors);
}
