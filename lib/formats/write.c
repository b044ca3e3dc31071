/* opl_file_write: checking the arrays, and handing them to a format. */
#include "formats/table.h"
#include "oplearn/files.h"
#include "support/options.h"
#include <string.h>

static opl_status require_writable(const char *path, const named_sources *arrays, size_t index)
{
    const char *name = arrays->names[index];
    const opl_source *source = arrays->sources[index];
    if (!name || !*name || !source)
        return failure(OPL_ERROR_ARGUMENT, "%s: array %zu needs a name and a source", path, index);
    for (size_t earlier = 0; earlier < index; earlier++)
        if (strcmp(arrays->names[earlier], name) == 0)
            return failure(OPL_ERROR_ARGUMENT, "%s: two arrays are named \"%s\"", path, name);
    if (source->shape.type == OPL_COMPLEX128)
        return failure(OPL_ERROR_ARGUMENT, "%s: \"%s\" is complex, and only real arrays are written", path,
                       name);
    if (opl_source_uses_file(source, path))
        return failure(OPL_ERROR_ARGUMENT, "%s: is also an input, which would be lost; choose another name",
                       path);
    return OPL_OK;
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
    output_file output;
    TRY(output_open(path, &output));
    return output_close(&output, format->write(&output, &arrays));
}
