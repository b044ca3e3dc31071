/* From modes to fields. The mean is added last, so that it costs the other modes no digits. */
#include "spectrum/spectrum.h"
#include "support/buffer.h"
#include <string.h>

/* Takes the mean out of chunk 0, and halves the rest of slab 0, which holds its own conjugates. */
static double take_mean(const mode_chunks *chunks, double *plane)
{
    double *re = plane, *im = plane + chunks->length, mean = re[chunks->mean_entry];
    re[chunks->mean_entry] = im[chunks->mean_entry] = 0;
    for (size_t i = 0; i < chunks->slab_entries; i++) {
        re[i] *= 0.5;
        im[i] *= 0.5;
    }
    return mean;
}

/* Copies a complex plane's first entries to where the inverse FFT expects them. Other places keep their zeros. */
static void place_modes(spectrum *work, const double *plane, size_t entries, char *numbers)
{
    const spectrum_plan *plan = work->plan;
    if (plan->runs_overlap)
        memset(numbers, 0, slab_bytes(plan, plan->chunks.chunk_slabs));
    for (const mode_run *run = plan->runs; run < plan->runs + plan->run_count && run->entry < entries;
         run++) {
        size_t count = size_min(run->count, entries - run->entry);
        char *place = numbers + number_bytes(plan, run->place);
        plan->reals->join(plane + run->entry, plane + plan->chunks.length + run->entry, count,
                          plan->runs_overlap ? work->aliases : place);
        if (plan->runs_overlap)
            plan->reals->add_numbers(work->aliases, count, false, place);
    }
}

/* On a grid too coarse for slab k, adds it to the slab that it looks like there. */
static void add_alias(const spectrum_plan *plan, const char *slab, size_t k, char *slab_buffer)
{
    size_t alias = k % plan->lead;
    bool mirrored = 2 * alias > plan->lead;
    plan->reals->add_numbers(slab, plan->slab_points, mirrored,
                             slab_buffer + slab_bytes(plan, mirrored ? plan->lead - alias : alias));
}

static void write_modes(spectrum *work, size_t channel, size_t chunk, const double *plane)
{
    const spectrum_plan *plan = work->plan;
    size_t first = chunk * plan->chunks.chunk_slabs, count = chunk_slab_count(&plan->chunks, chunk);
    char *slabs = first < plan->resolved_slabs ? spectrum_slabs(work, channel, chunk) : work->aliases;
    if (plan->sums_other_axes)
        other_axes_write(plan, plane, count, work->transformed, slabs);
    else
        place_modes(work, plane, count * plan->chunks.slab_entries,
                    plan->slab_fft.count ? work->transformed : slabs);
    if (plan->slab_fft.count)
        complex_fft_run(&plan->slab_fft, count, work->transformed, work->slab_scratch, slabs);
    for (size_t k = size_max(first, plan->resolved_slabs); k < first + count; k++)
        add_alias(plan, slabs + slab_bytes(plan, k - first), k, spectrum_slabs(work, channel, 0));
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

void *spectrum_interleaved_target(const spectrum *work, size_t chunk)
{
    return work->plan->slab_fft.count ? work->transformed : spectrum_slabs(work, 0, chunk);
}

void spectrum_write_interleaved(spectrum *work, size_t chunk)
{
    if (work->plan->slab_fft.count)
        complex_fft_run(&work->plan->slab_fft, chunk_slab_count(&work->plan->chunks, chunk),
                        work->transformed, work->slab_scratch, spectrum_slabs(work, 0, chunk));
}

void spectrum_synthesise(spectrum *work, const fast_fields *fields, size_t sample, void *next_field)
{
    const spectrum_plan *plan = work->plan;
    for (size_t channel = 0; channel < (size_t)plan->grid.channels; channel++) {
        field_view field = field_of(plan, fields, sample, channel, next_field);
        double mean = work->channels[channel].level.shift;
        char *slabs = spectrum_slabs(work, channel, 0);
        real_rows rows;
        if (rows_in_place(plan, &field, &rows)) {
            plan->method->synthesise(plan, slabs, mean, work->scratch, &rows, field.following);
        } else {
            rows = rows_staged(plan, work->staged);
            /* A field of doubles may have digits of the mean that a plan in floats would lose. */
            bool converts = field.single != plan->grid.single;
            plan->method->synthesise(plan, slabs, converts ? 0 : mean, work->scratch, &rows, NULL);
            stage_out(plan, work->staged, converts ? mean : 0, &field);
        }
    }
}
