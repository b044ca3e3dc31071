#include "formats/hdf5/files.h"
#include "formats/matlab/matlab.h"
#include <string.h>

/* The signature comes first, or after a user's block of 512 bytes or a larger power of two. */
static bool recognise_hdf5(input_file *file, const unsigned char *head, size_t size)
{
    static const char signature[] = "\x89HDF\r\n\x1a\n";
    unsigned char found[sizeof signature - 1];
    (void)head, (void)size;
    for (size_t offset = 0; offset + sizeof found <= file->size; offset = size_max(512, 2 * offset))
        if (input_read(file, offset, found, sizeof found) == OPL_OK &&
            memcmp(found, signature, sizeof found) == 0)
            return true;
    return false;
}

static bool recognise_mat73(input_file *file, const unsigned char *head, size_t size)
{
    static const char title[] = "MATLAB 7.3 MAT-file";
    bool swapped;
    (void)file;
    return matlab_version(head, size, &swapped) == MAT_VERSION_73 ||
           (size >= sizeof title && memcmp(head, title, sizeof title - 1) == 0);
}

static opl_status write_hdf5(output_file *output, const named_sources *arrays)
{
    return hdf5_write(output, arrays, false);
}

const file_format hdf5_format = {.name = "hdf5",
                                 .recognise = recognise_hdf5,
                                 .list = hdf5_list,
                                 .extensions = ".h5 .hdf5 ",
                                 .write = write_hdf5};

const file_format mat73_format = {
    .name = "mat7.3",
    .recognise = recognise_mat73,
    .list = hdf5_list,
};

#ifndef OPLEARN_WITH_HDF5

static opl_status lacking(const char *path)
{
    return failure(OPL_ERROR_UNSUPPORTED,
                   "%s: needs HDF5, which this build lacks; install libhdf5-dev and build again", path);
}

opl_status hdf5_list(container *file)
{
    return lacking(file->input->path);
}

opl_status hdf5_write(output_file *output, const named_sources *arrays, bool for_matlab)
{
    (void)arrays, (void)for_matlab;
    return lacking(output->path);
}

#endif
