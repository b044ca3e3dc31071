/* From modes to fields. The mean is added last, so that it costs the other modes no digits. */
#include "buffer.h"
#include "spectrum/spectrum.h"
#include <string.h>

/* Takes the mean out of chunk 0, and halves the rest of slab 0, which holds its own conjugates. */
static double take_mean(const mode_chunks *chunks, double *plane)
{
    double *re = plane, *im = plane + chunks->length, mean = re[chunks->mean_entry];
    re[chunks->mean_entry] = im[chunks->mean_entry] = 0;
    for (size_t i = 0; i < chunks->slab_modes; i++) {
        re[i] *= 0.5;
        im[i] *= 0.5;
    }
    return mean;
}

static void write_modes(spectrum *work, size_t channel, size_t chunk, const double *plane)
{
    const spectrum_plan *plan = work->plan;
    size_t count = chunk_slab_count(&plan->chunks, chunk), entries = count * plan->chunks.slab_modes;
    char *numbers = memset(work->transformed, 0, spectrum_slab_bytes(plan));
    for (const mode_run *run = plan->runs; run < plan->runs + plan->run_count && run->entry < entries; run++)
        plan->reals->join(plane + run->entry, plane + plan->chunks.length + run->entry,
                          least(run->count, entries - run->entry),
                          numbers + run->place * 2 * plan->reals->size);
    if (plan->slab_fft.plan) {
        fft_run(&plan->slab_fft, numbers, work->slabs);
        numbers = work->slabs;
    }
    plan->method->write_slabs(plan, numbers, chunk * plan->chunks.chunk_slabs, count,
                              spectrum_store(work, channel));
}

void spectrum_write(spectrum *work, size_t chunk, double *planes)
{
    const spectrum_plan *plan = work->plan;
    size_t length = plan->chunks.length;
    for (size_t channel = 0; channel < (size_t)plan->grid.channels; channel++) {
        double *plane = planes + channel * 2 * length;
        if (chunk == 0)
            work->channels[channel].level.shift = take_mean(&plan->chunks, plane);
        if (plan->factors)
            plan->kernels->planes->multiply(length, plan->factors + chunk * 2 * length, plane);
        write_modes(work, channel, chunk, plane);
    }
}

void spectrum_synthesise(spectrum *work, const fast_fields *fields, size_t sample)
{
    const spectrum_plan *plan = work->plan;
    for (size_t channel = 0; channel < (size_t)plan->grid.channels; channel++) {
        field_view field = field_of(fields, sample, channel);
        double mean = work->channels[channel].level.shift;
        real_rows rows;
        if (rows_in_place(plan, &field, &rows)) {
            plan->method->synthesise(plan, spectrum_store(work, channel), mean, &rows);
        } else {
            rows = rows_staged(plan, work->staged);
            plan->method->synthesise(plan, spectrum_store(work, channel), 0, &rows);
            stage_out(plan, work->staged, mean, &field);
        }
    }
}
