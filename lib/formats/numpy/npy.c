/* NumPy's .npy: one array. */
#include "formats/arrays/streaming.h"
#include "formats/container/format.h"
#include "formats/numpy/header.h"

static opl_status list_npy(container *file)
{
    region whole = region_plain(0, file->input->size);
    entry found;
    TRY(npy_read_header(file->input, &whole, &found));
    return container_add(file, "", &found);
}

static opl_status write_npy(output_file *output, const named_sources *arrays)
{
    npy_header header = npy_array_header(&arrays->sources[0]->shape);
    TRY(output_write_at(output, 0, header.bytes, header.size));
    return write_values(output, header.size, arrays->sources[0], false, arrays->options);
}

const file_format npy_format = {.name = "npy",
                                .title = "NumPy",
                                .recognise = looks_like_npy,
                                .list = list_npy,
                                .extensions = {".npy"},
                                .holds_one_array = true,
                                .holds_complex = true,
                                .write = write_npy};
