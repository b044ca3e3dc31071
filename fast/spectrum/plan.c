#include "spectrum/plan.h"
#include "buffer.h"
#include <stdlib.h>

size_t spectrum_slab_bytes(const spectrum_plan *plan)
{
    return capped_product(plan->chunks.chunk_slabs, plan->slab_pitch * 2 * plan->reals->size);
}

static fast_status plan_slabs(spectrum_plan *plan)
{
    ptrdiff_t pitch = (ptrdiff_t)plan->slab_pitch, stride = 1;
    fft_problem problem = {.single = plan->grid.single,
                           .inverse = plan->inverse,
                           .measured = plan->measured,
                           .rank = plan->grid.axes - 1,
                           .batch = {(ptrdiff_t)plan->chunks.chunk_slabs, pitch, pitch}};
    for (int a = problem.rank; a > 0; a--) {
        problem.axes[a - 1] = (fftw_iodim64){plan->grid.extents[a], stride, stride};
        stride *= plan->grid.extents[a];
    }
    void *from = buffer_create(spectrum_slab_bytes(plan), 1),
         *to = buffer_create(spectrum_slab_bytes(plan), 1);
    fast_status status = from && to ? fft_create(&problem, from, to, &plan->slab_fft) : FAST_NO_MEMORY;
    free(from);
    free(to);
    return status;
}

fast_status spectrum_plan_create(const fast_grid *grid, const mode_chunks *chunks, bool inverse,
                                 bool measured, spectrum_plan *plan)
{
    *plan = (spectrum_plan){.grid = *grid, .chunks = *chunks, .inverse = inverse, .measured = measured};
    plan->kernels = kernels_chosen();
    plan->reals = grid->single ? plan->kernels->floats : plan->kernels->doubles;
    plan->rows = (size_t)grid->extents[0];
    plan->columns = 1;
    for (int a = 1; a < grid->axes; a++)
        plan->columns *= (size_t)grid->extents[a];
    bool line = plan->columns == 1;
    plan->slab_pitch = line ? 1 : padded_count(plan->columns, 2 * plan->reals->size);
    plan->method = line ? &first_axis_line : &first_axis_paired;

    fast_status status = plan->method->prepare(plan);
    if (status == FAST_OK && !line)
        status = plan_slabs(plan);
    if (status == FAST_OK)
        status = spectrum_find_runs(plan);
    return status == FAST_OK ? spectrum_find_factors(plan) : status;
}

void spectrum_plan_release(spectrum_plan *plan)
{
    fft_release(&plan->first_fft);
    fft_release(&plan->slab_fft);
    free(plan->runs);
    free(plan->factors);
}
