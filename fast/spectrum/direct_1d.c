/* The kept modes of the only axis, by direct sums. The points are read as a row-major matrix, so that the sums can
 * run down its columns. A mode is then the total of its sums, each times the phase of its column. */
#include "spectrum/costs.h"
#include "spectrum/plan.h"
#include "support/buffer.h"

static real_rows rows_of(const spectrum_plan *plan, const real_rows *line)
{
    const direct_plan *sums = &plan->lead_sums;
    return (real_rows){line->data, (ptrdiff_t)sums->columns, sums->rows, sums->columns};
}

static fast_status prepare(spectrum_plan *plan)
{
    size_t columns = line_columns(plan->kernels, plan->grid.single, plan->lead, plan->resolved_slabs - 1);
    plan->lead_sums =
        (direct_plan){plan->reals, plan->inverse, plan->lead / columns, columns, plan->resolved_slabs - 1};
    plan->phases = buffer_create(plan->resolved_slabs, 2 * columns * sizeof(double));
    if (!plan->phases || direct_prepare(&plan->lead_sums) != FAST_OK)
        return FAST_NO_MEMORY;
    plan->scratch_bytes = plan->lead_sums.scratch_bytes;
    for (size_t k = 0; k < plan->resolved_slabs; k++)
        for (size_t j = 0; j < columns; j++) {
            double complex phase = direct_wave(k * j, plan->lead);
            plan->phases[2 * k * columns + j] = creal(phase);
            plan->phases[(2 * k + 1) * columns + j] = cimag(phase);
        }
    return FAST_OK;
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *slab_buffer)
{
    const direct_plan *sums = &plan->lead_sums;
    real_rows rows = rows_of(plan, field), parts = direct_parts(sums, sums->columns, scratch);
    double squares = direct_analyse(sums, &rows, following ? following : rows.data, pivot, scratch);
    plan->reals->gather_columns(&parts, plan->phases, slab_buffer);
    return (deviations){direct_total(sums, &parts), squares};
}

static void synthesise(const spectrum_plan *plan, void *slab_buffer, double mean, void *scratch,
                       const real_rows *field, void *following)
{
    const direct_plan *sums = &plan->lead_sums;
    real_rows rows = rows_of(plan, field), parts = direct_parts(sums, sums->columns, scratch);
    plan->reals->spread_columns(slab_buffer, plan->phases, &parts);
    direct_synthesise(sums, mean, scratch, &rows, following ? following : rows.data);
}

const lead_method lead_direct_1d = {
    .last_leads = true, .gain = 1, .prepare = prepare, .analyse = analyse, .synthesise = synthesise};
