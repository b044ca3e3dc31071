/* NumPy's .npz: a zip of .npy files. */
#include "formats/io/zip_members.h"
#include "formats/numpy/npz_writer.h"
#include <string.h>

static opl_status list_member(container *file, const zip_members *members, size_t index)
{
    const char *name = members_name(members, index), *extension = strrchr(name, '.');
    if (!extension || strcmp(extension, ".npy") != 0 || strncmp(name, "__MACOSX/", 9) == 0)
        return OPL_OK;
    region bytes;
    entry found;
    TRY(members_region(members, index, &bytes));
    TRY(npy_read_header(file->input, &bytes, &found));
    TRY(container_add(file, name, &found));
    file->entries[file->count - 1].name[extension - name] = '\0';
    return OPL_OK;
}

static opl_status list_npz(container *file)
{
    RELEASED_BY(members_close) zip_members members = {0};
    TRY(members_open(file->input, &members));
    for (size_t i = 0; i < members.count; i++)
        TRY(list_member(file, &members, i));
    if (file->count == 0 && members.count > 0)
        return failure(OPL_ERROR_FORMAT, "%s: is a zip file without NumPy arrays; unzip it first",
                       file->input->path);
    return OPL_OK;
}

static opl_status write_npz(output_file *output, const named_sources *arrays)
{
    AUTO_FREE npz_member *members = NULL;
    ALLOCATE(members, arrays->count);
    for (size_t i = 0; i < arrays->count; i++)
        members[i] =
            (npz_member){arrays->names[i], npy_array_header(&arrays->sources[i]->shape), arrays->sources[i]};
    return npz_write(output, members, arrays->count, arrays->options);
}

const file_format npz_format = {.name = "npz",
                                .recognise = looks_like_zip,
                                .list = list_npz,
                                .extensions = {".npz"},
                                .holds_complex = true,
                                .write = write_npz};
