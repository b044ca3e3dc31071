/* Checking and copying only: the arithmetic is in ref/. */
#include "reference/oracle.h"
#include "ref/coefficient.h"
#include "support/options.h"
#include <math.h>

static const double LARGEST_VALUE = 0x1p298; /* that ref_coefficient_bound takes */

/* A term is one value times one wave, and tabulating the wave at a point costs as much as TABLE_TERMS of them. */
static const double TERMS_PER_HOUR = 1.5e12, NOTABLE_MINUTES = 5;
enum { TABLE_TERMS = 25, TERMS_PER_REPORT = 1 << 24 };

opl_status oracle_require_affordable(const sample_reader *reader, const fast_grid *grid, size_t half,
                                     const opl_options *options)
{
    size_t points = 1;
    for (int a = 0; a < grid->axes; a++)
        points *= (size_t)grid->extents[a];
    int at_once;
    TRY(ref_samples_at_once(size_max(points, half) * grid->channels, &at_once));
    double samples = (double)reader->count, tables = ceil(samples / at_once);
    double hours =
        (double)half * (double)points * (samples * grid->channels + TABLE_TERMS * tables) / TERMS_PER_HOUR;
    if (hours > 1)
        return failure(
            OPL_ERROR_DATA,
            "%s: the reference would take about %.1f hours for %zu modes of %zu sample%s of %s; give "
            "fewer --modes, slice out fewer samples or points, or use the fast backend",
            reader->source->name, hours, 2 * half - 1, reader->count, reader->count == 1 ? "" : "s",
            shape_grid_text(&reader->shape).text);
    if (60 * hours > NOTABLE_MINUTES)
        options_warn(options,
                     "%s: the reference will take about %.0f minutes; fewer --modes or samples are quicker",
                     reader->source->name, 60 * hours);
    return OPL_OK;
}

/* Samples that are loaded together share the waves' tables, so this joins the reader's batches. */
static opl_status load(const ref_transformer *t, sample_reader *reader, size_t first, size_t count)
{
    ref_transformer rest = *t;
    fast_fields batch;
    for (size_t done = 0; done < count; done += batch.count) {
        TRY(reader_fetch(reader, first + done, count - done, &batch));
        TRY(reader_require_finite(reader, &batch, first + done));
        TRY(ref_transformer_load(&rest, &batch, 0, (int)batch.count));
        rest.fields += batch.count * t->channels * t->points;
        rest.means += batch.count * t->channels;
    }
    return OPL_OK;
}

opl_status oracle_bounds(ref_transformer *t, sample_reader *reader, const opl_options *options,
                         double *bounds)
{
    for (size_t first = 0; first < reader->count; first += t->capacity) {
        size_t count = size_min(t->capacity, reader->count - first);
        TRY(progress_report(options, "bounding", first, reader->count));
        TRY(load(t, reader, first, count));
        for (size_t f = 0; f < count * t->channels; f++) {
            const double *field = t->fields + f * t->points;
            for (int x = 0; x < t->points; x++)
                if (fabs(field[x]) > LARGEST_VALUE)
                    return failure(OPL_ERROR_DATA,
                                   "%s: %s holds %g, and the bound is proved only for values up to %.3g; "
                                   "rescale the data",
                                   reader->source->name,
                                   windows_sample_text(&reader->windows, first + f / t->channels).text,
                                   field[x], LARGEST_VALUE);
            *bounds++ = ref_coefficient_bound(field, t->points);
        }
    }
    return OPL_OK;
}

/* One sample can take minutes, so this goes a few modes at a time, and progress counts coefficients. */
static opl_status compute(const ref_transformer *t, size_t first, size_t count, size_t total,
                          const opl_options *options)
{
    size_t fields = count * t->channels, half = t->mode_count;
    size_t at_once = size_max(1, TERMS_PER_REPORT / (t->points * (fields + TABLE_TERMS)));
    for (size_t k = 0; k < half; k += at_once) {
        TRY(progress_report(options, "transforming", first * half + k * count, total * half));
        ref_transformer part = *t;
        part.modes += k;
        part.mode_count = (int)size_min(at_once, half - k);
        part.coefficients += k * fields;
        ref_transformer_compute(&part, (int)count);
    }
    return progress_report(options, "transforming", (first + count) * half, total * half);
}

/* Mode -m of a real field is the conjugate of mode m, and conjugating is exact, so the bound holds for both. */
static void mirror(const ref_transformer *t, size_t fields, double complex *coefficients)
{
    size_t half = t->mode_count;
    for (size_t f = 0; f < fields; f++) {
        double complex *mean = coefficients + f * (2 * half - 1) + half - 1;
        for (size_t k = 0; k < half; k++) {
            ref_complex c = t->coefficients[k * fields + f];
            *(mean - k) = __builtin_complex(c.re, -c.im);
            *(mean + k) = __builtin_complex(c.re, c.im);
        }
    }
}

opl_status oracle_coefficients(ref_transformer *t, sample_reader *reader, size_t first, size_t count,
                               const opl_options *options, double complex *coefficients)
{
    size_t per_sample = t->channels * (2 * (size_t)t->mode_count - 1);
    for (size_t done = 0; done < count; done += t->capacity) {
        size_t samples = size_min(t->capacity, count - done);
        TRY(load(t, reader, first + done, samples));
        TRY(compute(t, first + done, samples, reader->count, options));
        mirror(t, samples * t->channels, coefficients + done * per_sample);
    }
    return OPL_OK;
}
