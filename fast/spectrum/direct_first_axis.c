/* The kept modes of the first of several axes, by direct sums. Long rows go a *strip* of columns at a time, so that
 * its sums stay in the cache. */
#include "spectrum/plan.h"
#include "support/sizes.h"

static fast_status prepare(spectrum_plan *plan)
{
    direct_plan *sums = &plan->lead_sums;
    *sums =
        (direct_plan){plan->reals, plan->inverse, plan->lead, plan->slab_points, plan->resolved_slabs - 1};
    sums->columns = direct_strip_columns(sums);
    fast_status status = direct_prepare(sums);
    plan->scratch_bytes = sums->scratch_bytes;
    return status;
}

/* A strip at each stage of the transform, and the data of the next. */
typedef struct {
    real_rows values, parts, slabs;
    void *following;
} strip;

static strip strip_at(const spectrum_plan *plan, const real_rows *field, void *following, size_t first,
                      void *scratch, char *slab_buffer)
{
    size_t columns = size_min(plan->lead_sums.columns, field->length - first);
    char *data = (char *)field->data + first * plan->reals->size;
    if (first + columns < field->length || !following)
        following = data + columns * plan->reals->size;
    return (strip){{data, field->stride, field->count, columns},
                   direct_parts(&plan->lead_sums, columns, scratch),
                   {slab_buffer + number_bytes(plan, first), 2 * (ptrdiff_t)plan->slab_pitch,
                    plan->resolved_slabs, 2 * columns},
                   following};
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *slab_buffer)
{
    deviations total = {0, 0};
    for (size_t first = 0; first < field->length; first += plan->lead_sums.columns) {
        strip at = strip_at(plan, field, following, first, scratch, slab_buffer);
        total.squares += direct_analyse(&plan->lead_sums, &at.values, at.following, pivot, scratch);
        total.sum += direct_total(&plan->lead_sums, &at.parts);
        plan->reals->join_parts(&at.parts, &at.slabs);
    }
    return total;
}

static void synthesise(const spectrum_plan *plan, void *slab_buffer, double mean, void *scratch,
                       const real_rows *field, void *following)
{
    for (size_t first = 0; first < field->length; first += plan->lead_sums.columns) {
        strip at = strip_at(plan, field, following, first, scratch, slab_buffer);
        plan->reals->split_parts(&at.slabs, &at.parts);
        direct_synthesise(&plan->lead_sums, mean, scratch, &at.values, at.following);
    }
}

const lead_method lead_direct_first_axis = {
    .gain = 1, .prepare = prepare, .analyse = analyse, .synthesise = synthesise};
