#include "formats/text/write.h"
#include "formats/arrays/streaming.h"
#include "formats/text/cells.h"
#include <errno.h>
#include <float.h>
#include <string.h>

enum { VALUES_AT_ONCE = 1024 };

typedef struct {
    output_file *output;
    opl_type type;
    size_t row_length, written;
} printer;

/* The file's order: row-major, but with the axes that number the rows moved to the front. */
static byte_layout row_order(const opl_source *source, size_t *row_length)
{
    const opl_view *shape = &source->shape;
    unsigned row_axes = shape->rank > 2 && source->sample_axes ? source->sample_axes : 1;
    byte_layout order = {.element_size = opl_type_size(shape->type)};
    size_t stride = order.element_size;
    for (unsigned makes_rows = 0; makes_rows <= 1; makes_rows++) {
        *row_length = stride / order.element_size;
        for (int a = OPL_MAX_RANK - 1; a >= 0; a--)
            if (a < shape->rank && (row_axes >> a & 1) == makes_rows) {
                order.strides[a] = stride;
                stride *= shape->extents[a];
            }
    }
    return order;
}

static opl_status print_doubles(printer *to, const double *values, size_t count)
{
    int digits = to->type == OPL_FLOAT32 || to->type == OPL_FLOAT16 ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    for (size_t i = 0; i < count; i++)
        if (fprintf(to->output->stream, "%.*g%c", digits, values[i],
                    ++to->written % to->row_length ? ',' : '\n') < 0)
            return output_failure(to->output, errno);
    return OPL_OK;
}

static opl_status print_values(printer *to, const unsigned char *bytes, size_t total)
{
    for (size_t first = 0; first < total; first += VALUES_AT_ONCE) {
        double values[VALUES_AT_ONCE] = {0};
        size_t count = size_min(VALUES_AT_ONCE, total - first);
        opl_view stored = opl_view_dense(bytes + first * opl_type_size(to->type), to->type, 1, &count);
        opl_view converted = opl_view_dense(values, OPL_FLOAT64, 1, &count);
        view_copy(&stored, &converted);
        locale_t previous;
        TRY(c_locale_enter(&previous));
        opl_status status = print_doubles(to, values, count);
        c_locale_leave(previous);
        TRY(status);
    }
    return OPL_OK;
}

static opl_status print_headings(output_file *output, const json_t *headings)
{
    for (size_t i = 0, count = json_array_size(headings); i < count; i++) {
        const char *text = json_string_value(json_array_get(headings, i));
        const char *quote = strpbrk(text, ",;\"\t\r\n") ? "\"" : "";
        fputs(quote, output->stream);
        for (; *text; text++)
            fprintf(output->stream, "%c%s", *text, *text == '"' ? quote : "");
        fprintf(output->stream, "%s%c", quote, i + 1 < count ? ',' : '\n');
    }
    return ferror(output->stream) ? output_failure(output, errno) : OPL_OK;
}

opl_status write_csv(output_file *output, const named_sources *arrays)
{
    opl_source *source = arrays->sources[0];
    printer to = {.output = output, .type = source->shape.type};
    byte_layout order = row_order(source, &to.row_length);
    TRY(print_headings(output, json_object_get(source->labels, "headings")));
    RELEASED_BY(stream_close) byte_stream stream = {0};
    TRY(stream_open(&stream, source, &order, arrays->options));
    for (;;) {
        const unsigned char *bytes;
        size_t size;
        TRY(stream_next(&stream, &bytes, &size));
        if (size == 0)
            return OPL_OK;
        TRY(print_values(&to, bytes, size / order.element_size));
    }
}
