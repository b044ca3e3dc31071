#include "data/unwritten.h"
#include <stdio.h>

static double first_value(const fast_fields *fields, size_t sample, size_t channel)
{
    return fields_value(fields, sample, (ptrdiff_t)channel * fields->channel_stride);
}

static bool all_equal(const double *values, size_t count)
{
    for (size_t k = 1; k < count; k++)
        if (values[k] != values[0])
            return false;
    return true;
}

opl_status unwritten_check(sample_reader *reader, const fast_fields *fields, size_t first)
{
    const opl_source *source = reader->source;
    double fill = source->unwritten.value;
    bool may_be_meant = fill == 0;
    size_t values = shape_values(&reader->shape), last = layout_samples(&reader->axes, &source->shape) - 1;
    AUTO_FREE double *field = NULL;
    /* Each state of a window is looked at by itself. */
    size_t states = size_max(reader->windows.depth, 1), each = values / states;
    for (size_t k = 0; source->unwritten.is_known && each > 1 && k < fields->count * states; k++) {
        size_t i = k / states, state = k % states, channel = state * (size_t)reader->shape.channels / states;
        size_t number =
            first_value(fields, i, channel) == fill ? reader_source_number(reader, first + i) : SIZE_MAX;
        if (number == SIZE_MAX ||
            (may_be_meant && (number != last || state + 1 < states || !reader->warnings.warning)))
            continue;
        if (!field)
            ALLOCATE(field, values);
        fields_load(fields, &reader->shape, i, field);
        if (!all_equal(field + state * each, each))
            continue;
        if (!may_be_meant)
            return failure(
                OPL_ERROR_DATA,
                "%s: %s is missing, or was never written: it holds only the "
                "fill value %.10g; slice it out, or if that is meant, save it with another fill value",
                source->name, windows_sample_text(&reader->windows, number).text, fill);
        char message[2048];
        snprintf(message, sizeof message,
                 "%s: its last sample is all zeros, as is what was never written; if the writer stopped "
                 "early, slice the rest out",
                 source->name);
        reader->warnings.warning(reader->warnings.context, message);
        reader->warnings.warning = NULL; /* once is enough */
        break;
    }
    return OPL_OK;
}
