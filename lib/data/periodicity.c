#include "data/periodicity.h"
#include "support/team.h"
#include <math.h>

enum { SAMPLES_SEEN = 32 };
static const double SEAM_RATIO = 3;

static double bend_at(const double *line, size_t stride, size_t ring, size_t j, double unit)
{
    double middle = line[j * stride];
    double bend = (line[(j + ring - 1) % ring * stride] - middle) / unit +
                  (line[(j + 1) % ring * stride] - middle) / unit;
    return bend * bend;
}

static double step_at(const double *line, size_t stride, size_t ring, size_t j, double unit)
{
    double step = (line[j * stride] - line[(j + ring - 1) % ring * stride]) / unit;
    return step * step;
}

void seam_bends_add(const double *values, const field_shape *shape, double unit, seam_bends *sums)
{
    size_t inner = shape_points(shape), outer = 1;
    for (int a = 0; a < shape->axes; outer *= (size_t)shape->extents[a++]) {
        size_t extent = (size_t)shape->extents[a], ring = (size_t)shape_intervals(shape, a);
        inner /= extent;
        for (size_t i = 0; ring >= 4 && i < outer; i++)
            for (const double *line = values + i * extent * inner; line < values + (i * extent + 1) * inner;
                 line++) {
                double at = bend_at(line, inner, ring, 0, unit) + bend_at(line, inner, ring, ring - 1, unit);
                double near =
                    bend_at(line, inner, ring, 1, unit) + bend_at(line, inner, ring, ring - 2, unit);
                if (isnan(at + near))
                    continue;
                sums->at_seam[a] += at;
                sums->near_seam[a] += near;
                sums->step_across[a] += step_at(line, inner, ring, 0, unit);
                sums->steps_beside[a] +=
                    step_at(line, inner, ring, 1, unit) + step_at(line, inner, ring, ring - 1, unit);
            }
    }
}

bool seam_is_smooth(const seam_bends *sums, int axis, double squares)
{
    return sums->at_seam[axis] <= SEAM_RATIO * sums->near_seam[axis] + 1e-12 * squares;
}

/* In units of the channel's own range, so that every sample has the same say. */
static void add_channel(const double *values, const field_shape *shape, seam_bends *sums)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t p = 0; p < shape_points(shape); p++) {
        low = fmin(low, values[p]);
        high = fmax(high, values[p]);
    }
    if (high > low)
        seam_bends_add(values, shape, high - low, sums);
}

/* *sums has an entry for each channel, and is the caller's to free even if this fails. */
static opl_status measure_seams(const sample_pairs *pairs, sample_reader *reader, const opl_options *options,
                                seam_bends **sums)
{
    const field_shape *shape = &reader->shape;
    size_t channels = (size_t)shape->channels;
    AUTO_FREE double *field = NULL;
    ALLOCATE(field, shape_values(shape));
    ALLOCATE(*sums, channels);
    for (size_t i = 0; i < pairs->count && pairs->start + i < SAMPLES_SEEN; i++) {
        fast_fields fetched;
        TRY(reader_fetch(reader, i, 1, &fetched));
        fields_load(&fetched, shape, 0, field);
        for (size_t c = 0; c < channels; c++)
            add_channel(field + c * shape_points(shape), shape, *sums + c);
    }
    return team_sum(options, (double *)*sums, channels * sizeof **sums / sizeof(double));
}

opl_status periodic_axes_find(const sample_pairs *pairs, sample_reader *reader, const opl_options *options,
                              bool periodic[OPL_MAX_AXES])
{
    AUTO_FREE seam_bends *sums = NULL;
    TRY(measure_seams(pairs, reader, options, &sums));
    for (int a = 0; a < reader->shape.axes; a++) {
        periodic[a] = !reader->shape.coordinates[a];
        for (int c = 0; c < reader->shape.channels; c++)
            periodic[a] &= seam_is_smooth(&sums[c], a, SAMPLES_SEEN);
    }
    return OPL_OK;
}

opl_status repeated_ends_find(const sample_pairs *pairs, sample_reader *reader, const opl_options *options,
                              bool repeated[OPL_MAX_AXES])
{
    AUTO_FREE seam_bends *sums = NULL;
    TRY(measure_seams(pairs, reader, options, &sums));
    for (int a = 0; a < reader->shape.axes; a++) {
        double across = 0, beside = 0;
        for (int c = 0; c < reader->shape.channels; c++) {
            across += sums[c].step_across[a];
            beside += sums[c].steps_beside[a];
        }
        repeated[a] = across < 1e-8 * beside;
    }
    return OPL_OK;
}
