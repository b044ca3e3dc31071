/* The only axis, by a real FFT. The slab buffer holds its modes 0 .. N/2, and the scratch its N points. */
#include "spectrum/plan.h"
#include "support/buffer.h"
#include <string.h>

enum { AHEAD_BYTES = 4 << 10 };

static size_t half_count(const spectrum_plan *plan)
{
    return plan->lead / 2 + 1;
}

static fast_status prepare(spectrum_plan *plan)
{
    plan->scratch_bytes = plan->lead * plan->reals->size;
    plan->slab_buffer_bytes =
        round_up(number_bytes(plan, half_count(plan) + plan->chunks.chunk_slabs), CACHE_LINE);
    fft_problem problem = {.single = plan->grid.single,
                           .inverse = plan->inverse,
                           .real = true,
                           .rank = 1,
                           .axes = {{(ptrdiff_t)plan->lead, 1, 1}},
                           .batch = {1, 0, 0}};
    return fft_create(plan->planning, &problem, plan->slab_buffer_bytes, &plan->line_fft);
}

static deviations analyse(const spectrum_plan *plan, const real_rows *field,
                          void *following __attribute__((unused)), double pivot, void *scratch,
                          void *slab_buffer)
{
    deviations total =
        plan->reals->center(field->data, (char *)field->data + AHEAD_BYTES, plan->lead, pivot, scratch);
    fft_run(&plan->line_fft, scratch, slab_buffer);
    return total;
}

static void synthesise(const spectrum_plan *plan, void *slab_buffer, double mean, void *scratch,
                       const real_rows *field, void *following __attribute__((unused)))
{
    char *modes = slab_buffer, *last = modes + number_bytes(plan, plan->lead / 2);
    memset(modes + number_bytes(plan, plan->resolved_slabs), 0,
           number_bytes(plan, half_count(plan) - plan->resolved_slabs));
    /* FFTW supplies the conjugate of every mode but these two. */
    plan->reals->add_numbers(modes, 1, true, modes);
    if (plan->lead % 2 == 0)
        plan->reals->add_numbers(last, 1, true, last);
    fft_run(&plan->line_fft, slab_buffer, scratch);
    plan->reals->uncenter(scratch, plan->lead, mean, field->data, (char *)field->data + AHEAD_BYTES);
}

const lead_method lead_fft_1d = {
    .last_leads = true, .gain = 1, .prepare = prepare, .analyse = analyse, .synthesise = synthesise};
