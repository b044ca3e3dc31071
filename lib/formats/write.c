/* Choosing a writer by the file's extension. */
#include "formats/container/format.h"
#include "oplearn/files.h"
#include "support/options.h"
#include <string.h>
#include <strings.h>

static bool lists_extension(const char *list, const char *extension)
{
    for (size_t length = strlen(extension); list && *list; list = strchr(list, ' ') + 1)
        if (strncasecmp(list, extension, length) == 0 && list[length] == ' ')
            return true;
    return false;
}

static opl_status choose_writer(const char *path, size_t count, const file_format **chosen)
{
    const char *extension = strrchr(path, '.');
    if (!extension || strchr(extension, '/'))
        extension = count == 1 ? ".npy" : ".npz";
    for (const file_format *const *format = file_formats; *format; format++)
        if (lists_extension((*format)->extensions, extension)) {
            *chosen = *format;
            if (count > 1 && (*format)->holds_one_array)
                return failure(OPL_ERROR_ARGUMENT, "%s: a %s file holds one array, not %zu; use .npz", path,
                               extension, count);
            return OPL_OK;
        }
    set_error("%s: cannot write %s files; end the name with one of", path, extension);
    for (const file_format *const *format = file_formats; *format; format++)
        if ((*format)->extensions)
            set_error("%s %.*s", opl_last_error(), (int)strlen((*format)->extensions) - 1,
                      (*format)->extensions);
    return OPL_ERROR_ARGUMENT;
}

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
    TRY(choose_writer(path, count, &format));
    output_file output;
    TRY(output_open(path, &output));
    return output_close(&output, format->write(&output, &arrays));
}
