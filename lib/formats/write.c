/* opl_file_write: checking the arrays, and handing them to a format. */
#include "data/view.h"
#include "formats/table.h"
#include "oplearn/files.h"
#include "support/options.h"
#include <string.h>
#include <sys/statvfs.h>

static opl_status require_writable(const char *path, const named_sources *arrays, size_t index)
{
    const char *name = arrays->names[index];
    const opl_source *source = arrays->sources[index];
    if (!name || !*name || !source)
        return failure(OPL_ERROR_ARGUMENT, "%s: array %zu needs a name and a source", path, index);
    for (size_t earlier = 0; earlier < index; earlier++)
        if (strcmp(arrays->names[earlier], name) == 0)
            return failure(OPL_ERROR_ARGUMENT, "%s: two arrays are named \"%s\"", path, name);
    if (opl_source_uses_file(source, path))
        return failure(OPL_ERROR_ARGUMENT, "%s: is also an input, which would be lost; choose another name",
                       path);
    return OPL_OK;
}

/* Some file systems report no size at all. */
static opl_status require_room(const output_file *output, const named_sources *arrays)
{
    double bytes = 0;
    for (size_t i = 0; i < arrays->count; i++) {
        const opl_view *shape = &arrays->sources[i]->shape;
        bytes += (double)view_elements(shape) * (double)opl_type_size(shape->type);
    }
    struct statvfs disk;
    if (fstatvfs(fileno(output->stream), &disk) != 0 || disk.f_blocks == 0)
        return OPL_OK;
    double room = (double)disk.f_bfree * (double)disk.f_frsize;
    if (bytes <= room)
        return OPL_OK;
    /* A huge array is often one that is mostly absent, which is then the better thing to say. */
    opl_source *first = arrays->sources[0];
    if (first->kind->expect && !first->sample_axes)
        TRY(first->kind->expect(first, 1, &(size_t){1}));
    return failure(
        OPL_ERROR_FILE,
        "%s: the shape %s needs %.6g GB, past the limit of %.6g GB that is free on the disk; check the "
        "sizes, or write to another disk",
        output->path, view_extents_text(&arrays->sources[0]->shape).text, bytes / 1e9, room / 1e9);
}

opl_status opl_file_check_extension(const char *path)
{
    REQUIRE(path);
    const file_format *format;
    return format_for_writing(path, 1, &format);
}

opl_status opl_file_write(const char *path, size_t count, const char *const *names,
                          opl_source *const *sources, const opl_options *options)
{
    REQUIRE(path);
    REQUIRE(names);
    REQUIRE(sources);
    if (count == 0)
        return failure(OPL_ERROR_ARGUMENT, "%s: there are no arrays to write", path);
    opl_options checked;
    TRY(options_read(options, &checked));
    named_sources arrays = {count, names, sources, &checked};
    for (size_t i = 0; i < count; i++)
        TRY(require_writable(path, &arrays, i));
    const file_format *format;
    TRY(format_for_writing(path, count, &format));
    for (size_t i = 0; i < count && !format->holds_complex; i++)
        if (sources[i]->shape.type == OPL_COMPLEX128)
            return failure(OPL_ERROR_ARGUMENT,
                           "%s: \"%s\" is complex, and only real arrays are written in this format; use .npz",
                           path, names[i]);
    output_file output;
    TRY(output_open(path, &output));
    opl_status status = require_room(&output, &arrays);
    return output_close(&output, status == OPL_OK ? format->write(&output, &arrays) : status);
}
