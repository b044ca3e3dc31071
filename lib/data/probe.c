#include "data/probe.h"
#include "support/team.h"
#include <math.h>

enum { PROBED_POINTS = 16 };

/* The search of a channel ends at a value this large. */
static const double AMPLE = 1e-100;

static double value_at(const fast_fields *fields, const field_shape *shape, size_t sample, size_t channel,
                       size_t point)
{
    ptrdiff_t place = (ptrdiff_t)channel * fields->channel_stride;
    for (int a = shape->axes - 1; a >= 0; point /= (size_t)shape->extents[a--])
        place += (ptrdiff_t)(point % (size_t)shape->extents[a]) * fields->strides[a];
    return fields_value(fields, sample, place);
}

/* Raises each channel's size to its largest value, up to AMPLE. Returns how many channels stay below that. */
static size_t raise_sizes(const fast_fields *fields, const field_shape *shape, double *field, double *sizes)
{
    size_t points = shape_points(shape), small = 1;
    for (size_t sample = 0; small && sample < fields->count; sample++) {
        small = 0;
        fields_load(fields, shape, sample, field);
        for (size_t c = 0; c < (size_t)shape->channels; c++) {
            for (size_t i = c * points; sizes[c] < AMPLE && i < (c + 1) * points; i++)
                sizes[c] = fabs(field[i]) <= sizes[c] ? sizes[c] : fmin(fabs(field[i]), AMPLE);
            small += sizes[c] < AMPLE;
        }
    }
    return small;
}

/* This spares ordinary data the copy of a field. */
static bool starts_amply(const fast_fields *fields, const field_shape *shape)
{
    for (size_t c = 0; c < (size_t)shape->channels; c++)
        if (fabs(value_at(fields, shape, 0, c, shape_points(shape) * 3 / 7)) < AMPLE)
            return false;
    return true;
}

static opl_status measure_sizes(sample_reader *reader, size_t count, double *sizes)
{
    AUTO_FREE double *field = NULL;
    fast_fields fields;
    for (size_t first = 0; first < count; first += fields.count) {
        TRY(reader_fetch(reader, first, count - first, &fields));
        if (starts_amply(&fields, &reader->shape)) {
            for (int c = 0; c < reader->shape.channels; c++)
                sizes[c] = AMPLE;
            break;
        }
        if (!field)
            ALLOCATE(field, shape_values(&reader->shape));
        if (!raise_sizes(&fields, &reader->shape, field, sizes))
            break;
    }
    return OPL_OK;
}

/* *least gets the size of the smallest channel that is not all zeros, or AMPLE. */
static opl_status require_size(sample_reader *reader, size_t count, double limit, const opl_options *options,
                               double *least)
{
    *least = AMPLE;
    if (reader->source->shape.type != OPL_FLOAT64)
        return OPL_OK;
    size_t channels = (size_t)reader->shape.channels;
    AUTO_FREE double *sizes = NULL;
    ALLOCATE(sizes, channels);
    TRY(measure_sizes(reader, count, sizes));
    TRY(team_max(options, sizes, channels));
    for (size_t c = 0; c < channels; c++) {
        if (sizes[c] > 0 && sizes[c] < limit)
            return failure(OPL_ERROR_DATA,
                           "%s: no value of channel %zu is above %.1e, and below %.0e this fit's products "
                           "underflow; rescale the data",
                           reader->source->name, c, sizes[c], limit);
        *least = sizes[c] > 0 ? fmin(*least, sizes[c]) : *least;
    }
    return OPL_OK;
}

opl_status pairs_require_sizes(sample_pairs *pairs, bool squares_outputs, const opl_options *options)
{
    double least = AMPLE, limit = LEAST_SQUARED_VALUE;
    if (pairs->input.shape.axes > 0)
        TRY(require_size(&pairs->input, pairs->count, limit, options, &least));
    return require_size(&pairs->output, pairs->count, squares_outputs ? limit : limit * limit / least,
                        options, &least);
}

/* Adds to *found the channels in which the first two samples are alike, at points spread by the golden ratio. */
static opl_status count_offsets(sample_reader *reader, size_t count, double *found)
{
    size_t channels = (size_t)reader->shape.channels, points = shape_points(&reader->shape);
    AUTO_FREE double *values = NULL;
    ALLOCATE(values, 2 * channels * PROBED_POINTS);
    double *value = values;
    for (size_t sample = 0; sample < 2; sample++) {
        fast_fields fields;
        TRY(reader_fetch(reader, sample, count - sample, &fields));
        for (size_t c = 0; c < channels; c++)
            for (int k = 1; k <= PROBED_POINTS; k++)
                *value++ = value_at(&fields, &reader->shape, 0, c,
                                    (size_t)((double)(k * 987 % 1597) / 1597 * (double)points));
    }
    for (size_t c = 0; c < channels; c++) {
        double size = 0, difference = 0;
        for (size_t i = c * PROBED_POINTS; i < (c + 1) * PROBED_POINTS; i++) {
            size += fabs(values[i]);
            difference += fabs(values[i] - values[channels * PROBED_POINTS + i]);
        }
        *found += difference < 0x1p-8 * size;
    }
    return OPL_OK;
}

opl_status pairs_have_offset(sample_pairs *pairs, const opl_options *options, bool *offset)
{
    double found = pairs->count == 1; /* one sample cannot tell */
    if (pairs->count > 1) {
        TRY(count_offsets(&pairs->input, pairs->count, &found));
        TRY(count_offsets(&pairs->output, pairs->count, &found));
    }
    TRY(team_sum(options, &found, 1));
    *offset = found > 0;
    return OPL_OK;
}
