/* From fields to modes.
 *
 * Rounding errors scale with what is transformed, so the mean must come off first. To read the field only
 * once, a guess at the mean comes off instead. If that proves further from the mean than two standard
 * deviations, or the squares leave the precision's range, the field is measured and transformed again. */
#include "spectrum/spectrum.h"
#include "support/buffer.h"
#include <math.h>
#include <string.h>

enum { PROBES = 8 };
static const double GOLDEN_STEP = 0.6180339887498949;

/* The mean of a few points spread over the field, in its precision. */
static double guess_mean(const spectrum_plan *plan, const real_rows *rows)
{
    double sum = 0, along_row = 0;
    for (size_t i = 0; i < PROBES; i++) {
        along_row += along_row + GOLDEN_STEP < 1 ? GOLDEN_STEP : GOLDEN_STEP - 1;
        ptrdiff_t row = (ptrdiff_t)((2 * i + 1) * rows->count / PROBES / 2);
        ptrdiff_t at = row * rows->stride + (ptrdiff_t)(along_row * (double)rows->length);
        sum += load_real(rows->data, plan->grid.single, at);
    }
    return plan->grid.single ? (float)(sum / PROBES) : sum / PROBES;
}

/* Transforms the leading axis of rows less the pivot; `level` has already been applied to them. False if the result
 * is inaccurate. */
static bool analyse_rows(spectrum *work, size_t channel, const real_rows *rows, void *following,
                         field_level level, double pivot)
{
    const spectrum_plan *plan = work->plan;
    deviations total =
        plan->method->analyse(plan, rows, following, pivot, work->scratch, spectrum_slabs(work, channel, 0));
    double points = (double)plan->points;
    double offset = total.sum / points, square = total.squares / points, spread = square - offset * offset;
    level.shift += level.scale * pivot;
    double mean = level.shift + level.scale * offset, variance = fmax(spread, 0) * level.scale * level.scale;
    work->channels[channel] = (channel_summary){level, variance + mean * mean, variance};
    return isfinite(square) && square > (plan->grid.single ? 1e-24 : 1e-280) && offset * offset <= 4 * spread;
}

static bool analyse_field(spectrum *work, size_t channel, const field_view *field)
{
    const spectrum_plan *plan = work->plan;
    real_rows rows, staged = rows_staged(plan, work->staged);
    field_level level = {0, 1};
    bool loses_digits = plan->grid.single && !field->single;
    if (!loses_digits) {
        if (!rows_in_place(plan, field, &rows)) {
            stage_in(plan, field, level, work->staged);
            rows = staged;
        }
        if (analyse_rows(work, channel, &rows, rows.data == field->data ? field->following : NULL, level,
                         guess_mean(plan, &rows)))
            return true;
    }
    if (!field_measure(plan, field, &level))
        return false;
    stage_in(plan, field, level, work->staged);
    analyse_rows(work, channel, &staged, NULL, level, 0);
    return true;
}

bool spectrum_analyse(spectrum *work, const fast_fields *fields, size_t sample, void *next_field)
{
    for (size_t channel = 0; channel < (size_t)work->plan->grid.channels; channel++) {
        field_view field = field_of(work->plan, fields, sample, channel, next_field);
        if (!analyse_field(work, channel, &field))
            return false;
    }
    return true;
}

/* The factor that turns a channel's transform into its coefficients. */
static double scale_of(const spectrum *work, size_t channel)
{
    const spectrum_plan *plan = work->plan;
    return work->channels[channel].level.scale / (plan->method->gain * (double)plan->points);
}

fft_output spectrum_read_interleaved(spectrum *work, size_t channel, size_t chunk)
{
    const spectrum_plan *plan = work->plan;
    char *slabs = spectrum_slabs(work, channel, chunk);
    if (plan->slab_fft.count)
        complex_fft_run(&plan->slab_fft, chunk_slab_count(&plan->chunks, chunk), slabs, work->slab_scratch,
                        work->transformed);
    return (fft_output){.numbers = plan->slab_fft.count ? work->transformed : slabs,
                        .scale = scale_of(work, channel),
                        .ahead =
                            plan->prefetch_slabs ? slabs + slab_bytes(plan, plan->chunks.chunk_slabs) : NULL};
}

/* Fills the first entries of a chunk's complex plane from a channel's slab buffer. */
static void read_modes(spectrum *work, size_t channel, size_t chunk, size_t entries, double *plane)
{
    const spectrum_plan *plan = work->plan;
    fft_output whole = spectrum_read_interleaved(work, channel, chunk);
    for (const mode_run *run = plan->runs; run < plan->runs + plan->run_count && run->entry < entries;
         run++) {
        size_t skipped = number_bytes(plan, run->place);
        fft_output part = {whole.numbers + skipped, whole.scale, whole.ahead ? whole.ahead + skipped : NULL};
        plan->reals->split(&part, size_min(run->count, entries - run->entry), plane + run->entry,
                           plane + plan->chunks.length + run->entry);
    }
}

void spectrum_read(spectrum *work, size_t chunk, double *planes)
{
    const spectrum_plan *plan = work->plan;
    const mode_chunks *chunks = &plan->chunks;
    size_t first = chunk * chunks->chunk_slabs, resolved_slabs = plan->resolved_slabs,
           length = chunks->length;
    size_t count =
        first < resolved_slabs ? size_min(chunk_slab_count(chunks, chunk), resolved_slabs - first) : 0;
    size_t entries = count * chunks->slab_entries;
    for (size_t channel = 0; channel < (size_t)plan->grid.channels; channel++) {
        double *plane = planes + channel * 2 * length;
        if (count > 0 && plan->sums_other_axes)
            other_axes_read(plan, spectrum_slabs(work, channel, chunk), count, scale_of(work, channel),
                            work->transformed, plane);
        else if (count > 0)
            read_modes(work, channel, chunk, entries, plane);
        memset(plane + entries, 0, (length - entries) * sizeof(double));
        memset(plane + length + entries, 0, (length - entries) * sizeof(double));
        if (plan->factors)
            plan->kernels->planes->multiply(length, plan->factors + chunk * 2 * length, plane);
        if (chunk == 0) {
            plane[chunks->mean_entry] += work->channels[channel].level.shift;
            plane[length + chunks->mean_entry] = 0;
        }
    }
}
