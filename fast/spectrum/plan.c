#include "spectrum/plan.h"
#include "buffer.h"
#include "tuning.h"
#include <stdlib.h>

/* A whole transform is FFTW's job. Direct sums need a vector of columns, and win for a few passes. */
static bool suits_direct_sums(const fast_grid *grid, int modes)
{
    enum { MOST_PASSES = 4 };
    const real_kernels *reals = grid->single ? kernels_chosen()->floats : kernels_chosen()->doubles;
    size_t across = 1;
    for (int a = 1; a < grid->axes; a++)
        across *= (size_t)grid->extents[a];
    bool pays = modes < (grid->extents[0] - 1) / 2 && (size_t)modes <= MOST_PASSES * reals->pass_modes;
    return across >= reals->lanes &&
           (fast_forced.path == FAST_PATH_BEST ? pays : fast_forced.path == FAST_PATH_PRUNED);
}

const lead_method *lead_method_for(const fast_grid *input, const fast_grid *output, const int *modes)
{
    if (input->axes == 1)
        return &lead_line;
    bool direct = suits_direct_sums(input, modes[0]) && (!output || suits_direct_sums(output, modes[0]));
    return direct ? &lead_direct : &lead_paired;
}

static fast_status plan_slabs(spectrum_plan *plan)
{
    ptrdiff_t pitch = (ptrdiff_t)plan->slab_pitch, stride = 1;
    fft_problem problem = {.single = plan->grid.single,
                           .inverse = plan->inverse,
                           .wisdom = plan->wisdom,
                           .rank = plan->grid.axes - 1,
                           .batch = {(ptrdiff_t)plan->chunks.chunk_slabs, pitch, pitch}};
    for (int a = problem.rank; a > 0; a--) {
        ptrdiff_t extent = plan->grid.extents[plan->chunks.order[a]];
        problem.axes[a - 1] = (fftw_iodim64){extent, stride, stride};
        stride *= extent;
    }
    return fft_create(&problem, slab_bytes(plan, plan->chunks.chunk_slabs), &plan->slab_fft);
}

static void measure_store(spectrum_plan *plan)
{
    const mode_chunks *chunks = &plan->chunks;
    plan->lead = (size_t)plan->grid.extents[chunks->order[0]];
    plan->across = 1;
    for (int a = 1; a < chunks->axes; a++)
        plan->across *= (size_t)plan->grid.extents[chunks->order[a]];
    plan->resolved = least(chunks->slabs, plan->lead / 2 + 1);
    plan->slab_pitch = chunks->axes == 1
                           ? 1
                           : padded_count(round_up(plan->across, plan->reals->lanes), number_bytes(plan, 1));
    plan->store_bytes = slab_bytes(plan, round_up(plan->resolved, chunks->chunk_slabs));
}

fast_status spectrum_plan_prepare(spectrum_plan *plan)
{
    plan->kernels = kernels_chosen();
    plan->reals = plan->grid.single ? plan->kernels->floats : plan->kernels->doubles;
    plan->row_axes = plan->method->last_leads ? plan->grid.axes - 1 : 1;
    measure_store(plan);
    fast_status status = plan->method->prepare(plan);
    if (status == FAST_OK && plan->grid.axes > 1)
        status = plan_slabs(plan);
    if (status == FAST_OK)
        status = spectrum_find_runs(plan);
    return status == FAST_OK ? spectrum_find_factors(plan) : status;
}

void spectrum_plan_release(spectrum_plan *plan)
{
    fft_release(&plan->lead_fft);
    fft_release(&plan->slab_fft);
    free(plan->waves);
    free(plan->runs);
    free(plan->factors);
}
