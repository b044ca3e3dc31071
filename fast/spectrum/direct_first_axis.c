/* The kept modes of the first of several axes, by direct sums. */
#include "spectrum/plan.h"

static fast_status prepare(spectrum_plan *plan)
{
    plan->lead_sums = (direct_plan){plan->reals,       plan->inverse,        plan->lead,
                                    plan->slab_points, plan->resolved_slabs, plan->slab_pitch};
    fast_status status = direct_prepare(&plan->lead_sums);
    plan->scratch_bytes = plan->lead_sums.scratch_bytes;
    return status;
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *slab_buffer)
{
    return direct_analyse(&plan->lead_sums, field, following, pivot, scratch, slab_buffer);
}

static void synthesise(const spectrum_plan *plan, void *slab_buffer, double mean,
                       void *scratch __attribute__((unused)), const real_rows *field, void *following)
{
    direct_synthesise(&plan->lead_sums, slab_buffer, mean, field, following);
}

const lead_method lead_direct_first_axis = {
    .gain = 1, .prepare = prepare, .analyse = analyse, .synthesise = synthesise};
