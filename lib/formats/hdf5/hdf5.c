/* Plain HDF5 files. */
#include "formats/hdf5/files.h"
#include <string.h>

/* The signature comes first, or after a user's block of 512 bytes or a larger power of two. */
static bool recognise_hdf5(const file_head *head)
{
    static const char signature[] = "\x89HDF\r\n\x1a\n";
    unsigned char found[sizeof signature - 1];
    for (size_t offset = 0; offset + sizeof found <= head->file->size; offset = size_max(512, 2 * offset))
        if (input_read(head->file, offset, found, sizeof found) == OPL_OK &&
            memcmp(found, signature, sizeof found) == 0)
            return true;
    return false;
}

static opl_status list_hdf5(container *file)
{
    return hdf5_list(file, NULL);
}

static opl_status write_hdf5(output_file *output, const named_sources *arrays)
{
    return hdf5_write(output, arrays, NULL);
}

const file_format hdf5_format = {.name = "hdf5",
                                 .title = "HDF5",
                                 .recognise = recognise_hdf5,
                                 .list = list_hdf5,
                                 .extensions = {".h5", ".hdf5"},
                                 .write = write_hdf5};

#ifndef OPLEARN_WITH_HDF5

static opl_status built_without_hdf5(const char *path)
{
    return failure(OPL_ERROR_UNSUPPORTED,
                   "%s: needs HDF5, which this build lacks; install libhdf5-dev and build again", path);
}

opl_status hdf5_list(container *file, const hdf5_convention *convention)
{
    (void)convention;
    return built_without_hdf5(file->input->path);
}

opl_status hdf5_write(output_file *output, const named_sources *arrays, const hdf5_convention *convention)
{
    (void)arrays, (void)convention;
    return built_without_hdf5(output->path);
}

#endif
