/* The only axis, if its length has a large prime factor, for which FFTW's real transform uses no vectors. The line goes
 * as complex numbers with no imaginary part, by a chirp. The scratch holds the numbers, their real parts, and the
 * chirp's own scratch. */
#include "spectrum/plan.h"
#include "support/buffer.h"
#include <string.h>

typedef struct {
    real_rows numbers, reals;
    void *rest;
} line_scratch;

static size_t line_bytes(const spectrum_plan *plan)
{
    return round_up(plan->lead * plan->reals->size, CACHE_LINE);
}

static line_scratch scratch_of(const spectrum_plan *plan, char *scratch)
{
    return (line_scratch){{scratch, 0, 1, 2 * plan->lead},
                          {scratch + 2 * line_bytes(plan), 0, 1, plan->lead},
                          scratch + 3 * line_bytes(plan)};
}

static fast_status prepare(spectrum_plan *plan)
{
    fast_status status =
        chirp_create(plan->planning, plan->reals, plan->lead, plan->inverse, &plan->line_chirp);
    plan->scratch_bytes = 3 * line_bytes(plan) + chirp_scratch_bytes(&plan->line_chirp);
    plan->slab_buffer_bytes = round_up(number_bytes(plan, plan->lead + plan->chunks.chunk_slabs), CACHE_LINE);
    return status;
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field, void *following, double pivot,
                          void *scratch, void *slab_buffer)
{
    line_scratch line = scratch_of(plan, scratch);
    deviations total = plan->reals->center(field->data, following ? following : field->data, plan->lead,
                                           pivot, line.reals.data);
    plan->reals->join_parts(&line.reals, &line.numbers);
    chirp_run(&plan->line_chirp, line.numbers.data, line.rest, slab_buffer);
    return total;
}

static void synthesise(const spectrum_plan *plan, void *slab_buffer, double mean, void *scratch,
                       const real_rows *field, void *following)
{
    line_scratch line = scratch_of(plan, scratch);
    memset((char *)slab_buffer + number_bytes(plan, plan->resolved_slabs), 0,
           number_bytes(plan, plan->lead - plan->resolved_slabs));
    chirp_run(&plan->line_chirp, slab_buffer, line.rest, line.numbers.data);
    plan->reals->split_parts(&line.numbers, &line.reals);
    plan->reals->uncenter(line.reals.data, plan->lead, mean, field->data,
                          following ? following : field->data);
}

const lead_method lead_chirp_1d = {
    .last_leads = true, .gain = 1, .prepare = prepare, .analyse = analyse, .synthesise = synthesise};
