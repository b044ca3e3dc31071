/* Writing .mat files: version 5, which everything reads, unless an array is too large for it. */
#include "formats/arrays/streaming.h"
#include "formats/matlab/matlab.h"
#include <string.h>

enum { MAX_NAME_LENGTH = 63, MOST_VERSION_5_BYTES = INT32_MAX - 1024 };

static opl_status write_header(output_file *output, uint16_t version)
{
    char header[MAT_HEADER_BYTES + 1] = "";
    snprintf(header, sizeof header, "%-116s",
             version == MAT_VERSION_5 ? "MATLAB 5.0 MAT-file, written by oplearn"
                                      : "MATLAB 7.3 MAT-file, written by oplearn, HDF5 schema 1.00 .");
    const uint16_t tail[] = {version, 'M' << 8 | 'I'};
    memcpy(header + MAT_HEADER_BYTES - sizeof tail, tail, sizeof tail);
    return output_write_at(output, 0, header, MAT_HEADER_BYTES);
}

typedef struct {
    size_t size;
    unsigned char bytes[256];
} variable_head;

/* If `contents` is NULL, puts only the tag. */
static void put_element(variable_head *head, uint32_t tag, const void *contents, size_t size)
{
    const uint32_t words[] = {tag, (uint32_t)size};
    memcpy(head->bytes + head->size, words, sizeof words);
    head->size += sizeof words;
    if (!contents)
        return;
    memcpy(head->bytes + head->size, contents, size);
    head->size += round_up(size, MAT_ALIGNMENT);
}

static variable_head make_head(const char *name, const opl_view *shape)
{
    const matlab_class *class = matlab_class_of_type(shape->type);
    const uint32_t flags[] = {class->number | (shape->type == OPL_BOOL ? MX_LOGICAL : 0), 0};
    int32_t extents[OPL_MAX_RANK] = {1, 1};
    for (int a = 0; a < shape->rank; a++)
        extents[a] = (int32_t)shape->extents[a];
    variable_head head = {0};
    put_element(&head, MI_MATRIX, NULL, 0);
    put_element(&head, MI_UINT32, flags, sizeof flags);
    put_element(&head, MI_INT32, extents, size_max(2, (size_t)shape->rank) * sizeof *extents);
    put_element(&head, MI_INT8, name, strlen(name));
    put_element(&head, class->element_tag, NULL, dense_bytes(shape));
    uint32_t size = (uint32_t)(head.size - 8 + round_up(dense_bytes(shape), MAT_ALIGNMENT));
    memcpy(head.bytes + 4, &size, sizeof size);
    return head;
}

static opl_status write_version_5(output_file *output, const named_sources *arrays)
{
    size_t offset = MAT_HEADER_BYTES;
    for (size_t i = 0; i < arrays->count; i++) {
        opl_source *source = arrays->sources[i];
        variable_head head = make_head(arrays->names[i], &source->shape);
        size_t size = dense_bytes(&source->shape);
        TRY(output_write_at(output, offset, head.bytes, head.size));
        offset += head.size;
        TRY(write_values(output, offset, source, true, arrays->options));
        TRY(output_write_at(output, offset + size, &(uint64_t){0}, round_up(size, MAT_ALIGNMENT) - size));
        offset += round_up(size, MAT_ALIGNMENT);
    }
    return write_header(output, MAT_VERSION_5);
}

static bool is_identifier(const char *name)
{
    static const char allowed[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return strlen(name) <= MAX_NAME_LENGTH && !name[strspn(name, allowed)] && !strchr("0123456789_", name[0]);
}

opl_status matlab_write(output_file *output, const named_sources *arrays)
{
    bool too_large = false;
    for (size_t i = 0; i < arrays->count; i++) {
        const opl_view *shape = &arrays->sources[i]->shape;
        if (!is_identifier(arrays->names[i]))
            return failure(OPL_ERROR_ARGUMENT, "%s: MATLAB does not allow the name \"%s\"", output->path,
                           arrays->names[i]);
        if (!matlab_class_of_type(shape->type))
            return failure(OPL_ERROR_ARGUMENT, "%s: MATLAB has no %s; use .npy, .npz or .h5", output->path,
                           opl_type_name(shape->type));
        too_large |= dense_bytes(shape) > MOST_VERSION_5_BYTES;
    }
    if (!too_large)
        return write_version_5(output, arrays);
    TRY(mat73_write_arrays(output, arrays));
    return write_header(output, MAT_VERSION_73);
}
