#include "formats/arrays/streaming.h"
#include "formats/arrays/strided.h"
#include "oplearn/files.h"
#include "support/options.h"
#include <stdlib.h>

enum { PIECE_BYTES = 1 << 20, MOST_COMPUTED_BYTES = 32 << 20 };

/* A source that can be read in any way is cut along as few leading axes as leave small pieces. */
static unsigned cutting_axes(const opl_source *source)
{
    if (source->sample_axes)
        return source->sample_axes;
    const opl_view *shape = &source->shape;
    int axes = shape->rank > 0;
    while (axes < shape->rank && shape->strides[axes - 1] > PIECE_BYTES)
        axes++;
    return (1u << axes) - 1;
}

static opl_status pieces_open(pieces *from, opl_source *source, const opl_options *options,
                              const byte_layout *destination)
{
    const opl_view *shape = &source->shape;
    *from = (pieces){.source = source, .options = options, .destination = *destination};
    if (view_elements(shape) == 0)
        return OPL_OK;
    reading_plan plan = {box_whole(shape), cutting_axes(source)};
    from->axes.rank = shape->rank;
    for (int a = 0; a < shape->rank; a++)
        if (plan.sample_axes >> a & 1)
            from->axes.sample_axes[from->axes.sample_count++] = a;
    from->total = layout_samples(&from->axes, shape);
    size_t sample_bytes = view_elements(shape) / from->total * destination->element_size;
    from->at_once = walk_samples_per_part(destination, &plan, 0, PIECE_BYTES / sample_bytes);
    if (source->sample_axes) /* it computes a sample on each thread */
        from->at_once =
            size_max(from->at_once, size_min((size_t)options->threads, MOST_COMPUTED_BYTES / sample_bytes));
    if (!source->kind->expect)
        return OPL_OK;
    size_t preferred = from->at_once;
    TRY(source->kind->expect(source, plan.sample_axes, &preferred));
    from->at_once = size_max(preferred, 1);
    return OPL_OK;
}

static bool same_strides(const opl_view *a, const opl_view *b)
{
    for (int axis = 0; axis < a->rank; axis++)
        if (a->extents[axis] > 1 && a->strides[axis] != b->strides[axis])
            return false;
    return true;
}

static opl_status pieces_read(pieces *from, const char *stage, opl_view *read)
{
    const opl_view *shape = &from->source->shape;
    box *entries = &from->entries;
    *entries = box_whole(shape);
    TRY(progress_report(from->options, stage, from->done, from->total));
    from->done += layout_box(&from->axes, shape, from->done, from->at_once, entries->start, entries->count);
    return opl_source_read(from->source, entries->start, entries->count, read);
}

/* The next piece, packed in the destination's order, as stream_next gives it. */
static opl_status pieces_next(pieces *from, const unsigned char **bytes, size_t *size)
{
    *size = 0;
    if (from->done == from->total)
        return OPL_OK;
    const opl_view *shape = &from->source->shape;
    const box *entries = &from->entries;
    opl_view read;
    TRY(pieces_read(from, "writing", &read));
    from->order = walk_plan(&from->destination, entries, 0);
    opl_view packed = walk_packed_view(&from->order, entries, shape->type, read.data);
    if (from->swapped || !same_strides(&read, &packed)) {
        TRY(scratch_reserve(&from->packed, box_elements(entries), opl_type_size(shape->type)));
        packed.data = from->packed.data;
        view_copy(&read, &packed);
    }
    if (from->swapped)
        swap_bytes(packed.data, box_elements(entries), opl_type_size(shape->type));
    *bytes = packed.data;
    *size = from->order.packed[from->order.levels];
    return OPL_OK;
}

/* One of the two is set. */
typedef struct {
    output_file *output;
    input_file *scratch;
} target;

static opl_status scatter(const target *to, const walk *order, int levels, size_t offset,
                          const unsigned char *bytes)
{
    if (levels <= order->gapless)
        return to->output ? output_write_at(to->output, offset, bytes, order->span[levels])
                          : input_scratch_write(to->scratch, offset, bytes, order->span[levels]);
    int top = levels - 1;
    for (size_t i = 0; i < order->count[top]; i++)
        TRY(scatter(to, order, top, offset + i * order->stride[top], bytes + i * order->packed[top]));
    return OPL_OK;
}

opl_status scatter_to_scratch(input_file *file, const walk *order, const void *bytes)
{
    return scatter(&(target){.scratch = file}, order, order->levels, order->offset, bytes);
}

static opl_status scatter_all(pieces *from, const target *to)
{
    for (;;) {
        const unsigned char *bytes;
        size_t size;
        TRY(pieces_next(from, &bytes, &size));
        if (size == 0)
            return OPL_OK;
        TRY(scatter(to, &from->order, from->order.levels, from->order.offset, bytes));
    }
}

opl_status write_values(output_file *output, size_t offset, opl_source *source, bool column_major,
                        const opl_options *options)
{
    byte_layout bytes = dense_layout(&source->shape, offset, opl_type_size(source->shape.type), column_major);
    RELEASED_BY(stream_close) byte_stream stream = {0};
    TRY(pieces_open(&stream.from, source, options, &bytes));
    return scatter_all(&stream.from, &(target){.output = output});
}

opl_status write_big_endian(output_file *output, const byte_layout *places, opl_source *source,
                            const opl_options *options)
{
    RELEASED_BY(stream_close) byte_stream stream = {0};
    TRY(pieces_open(&stream.from, source, options, places));
    stream.from.swapped = !HOST_IS_BIG_ENDIAN && places->element_size > 1;
    return scatter_all(&stream.from, &(target){.output = output});
}

opl_status opl_source_copy(opl_source *source, const opl_options *options, const opl_view *array)
{
    REQUIRE(source);
    REQUIRE(array);
    opl_options chosen;
    TRY(options_read(options, &chosen));
    const opl_view *shape = &source->shape;
    TRY(view_validate(array, "the array"));
    if (array->type != shape->type || !view_same_extents(array, shape) ||
        (!array->data && view_elements(shape) > 0))
        return failure(OPL_ERROR_ARGUMENT, "%s needs room for %s values with the extents %s", source->name,
                       opl_type_name(shape->type), view_extents_text(shape).text);
    byte_layout bytes = dense_layout(shape, 0, opl_type_size(shape->type), false);
    pieces from;
    TRY(pieces_open(&from, source, &chosen, &bytes));
    const char *stage = source->sample_axes ? "computing" : "reading";
    while (from.done < from.total) {
        opl_view read;
        TRY(pieces_read(&from, stage, &read));
        opl_view place = view_part(array, from.entries.start, from.entries.count);
        view_copy(&read, &place);
    }
    return progress_report(&chosen, stage, from.total, from.total);
}

/* Whether each piece continues where the last one ended. */
static bool is_sequential(const pieces *from)
{
    const opl_view *shape = &from->source->shape;
    if (from->at_once >= from->total)
        return true;
    size_t expected = view_elements(shape) / from->total * from->destination.element_size;
    for (int k = from->axes.sample_count - 1; k >= 0; k--) {
        int axis = from->axes.sample_axes[k];
        if (shape->extents[axis] > 1 && from->destination.strides[axis] != expected)
            return false;
        expected *= shape->extents[axis];
    }
    return true;
}

opl_status stream_open(byte_stream *stream, opl_source *source, const byte_layout *order,
                       const opl_options *options)
{
    *stream = (byte_stream){0};
    TRY(pieces_open(&stream->from, source, options, order));
    if (is_sequential(&stream->from))
        return OPL_OK;
    TRY(input_scratch(source->name, &stream->reordered));
    return scatter_all(&stream->from, &(target){.scratch = stream->reordered});
}

opl_status stream_next(byte_stream *stream, const unsigned char **bytes, size_t *size)
{
    if (!stream->reordered)
        return pieces_next(&stream->from, bytes, size);
    *size = size_min(PIECE_BYTES, stream->reordered->size - stream->offset);
    TRY(scratch_reserve(&stream->from.packed, PIECE_BYTES, 1));
    TRY(input_read(stream->reordered, stream->offset, stream->from.packed.data, *size));
    stream->offset += *size;
    *bytes = stream->from.packed.data;
    return OPL_OK;
}

void stream_close(byte_stream *stream)
{
    free(stream->from.packed.data);
    input_release(stream->reordered);
    *stream = (byte_stream){0};
}
