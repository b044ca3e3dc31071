#ifdef OPLEARN_WITH_HDF5
#include "formats/hdf5/dataset.h"
#include <stdlib.h>

enum { CHUNKS_PER_WRITTEN_CHUNK = 1000 };

static int file_axis(const dataset *opened, int axis)
{
    return opened->reversed ? opened->shape.rank - 1 - axis : axis;
}

/* HDF5 reads unwritten chunks as the fill value. That is allowed, unless nearly all are unwritten. */
static opl_status require_written(const dataset *opened, H5D_layout_t storage)
{
    hsize_t written = H5Dget_storage_size(opened->identifier) > 0;
    size_t chunks = 1;
    if (storage == H5D_CHUNKED) {
        AUTO_RELEASE hid_t space = H5Dget_space(opened->identifier);
        H5Dget_num_chunks(opened->identifier, space, &written);
        for (int a = 0; a < opened->shape.rank; a++)
            chunks *= divide_up(opened->shape.extents[a], opened->chunk[a]);
    }
    if (storage == H5D_VIRTUAL || view_elements(&opened->shape) == 0 ||
        size_product(written, CHUNKS_PER_WRITTEN_CHUNK) >= chunks)
        return OPL_OK;
    return failure(OPL_ERROR_FORMAT, "%s:%s: claims the shape %s, but its values were never written",
                   opened->file->path, opened->name, view_extents_text(&opened->shape).text);
}

static opl_status read_storage(dataset *opened, hid_t creation)
{
    for (int i = 0; i < H5Pget_nfilters(creation); i++) {
        H5Z_filter_t filter = H5Pget_filter2(creation, (unsigned)i, NULL, NULL, NULL, 0, NULL, NULL);
        TRY(hdf5_require_filter(filter, opened->file->path, opened->name));
    }
    hsize_t chunk[OPL_MAX_RANK] = {0};
    H5D_layout_t storage = H5Pget_layout(creation);
    if (storage == H5D_CHUNKED && H5Pget_chunk(creation, OPL_MAX_RANK, chunk) != opened->shape.rank)
        return hdf5_failure(opened->file);
    for (int a = 0; a < opened->shape.rank; a++)
        opened->chunk[a] = size_max(1, chunk[file_axis(opened, a)]);
    return require_written(opened, storage);
}

static opl_status inspect(dataset *opened, hid_t root)
{
    opened->identifier = H5Dopen2(root, opened->name, H5P_DEFAULT);
    if (opened->identifier < 0)
        return hdf5_failure(opened->file);
    entry stored = {0};
    opened->memory_type = H5Dget_type(opened->identifier);
    if (!hdf5_describe_type(opened->memory_type, &stored)) {
        hdf5_release(opened->memory_type);
        opened->memory_type = hdf5_make_type(OPL_FLOAT64);
    }
    opened->swapped = stored.place.swapped;
    AUTO_RELEASE hid_t creation = H5Dget_create_plist(opened->identifier);
    return creation < 0 ? hdf5_failure(opened->file) : read_storage(opened, creation);
}

opl_status dataset_open(container *file, const entry *chosen, dataset *opened)
{
    const hdf5_file *state = file->state;
    *opened = (dataset){.file = input_retain(file->input),
                        .identifier = H5I_INVALID_HID,
                        .memory_type = H5I_INVALID_HID,
                        .shape = chosen->shape,
                        .reversed = state->convention.reversed};
    TRY(copy_text(chosen->name, &opened->name));
    hdf5_enter();
    opl_status status = inspect(opened, state->root);
    hdf5_leave();
    return status;
}

void dataset_close(dataset *opened)
{
    hdf5_enter();
    hdf5_release(opened->memory_type);
    hdf5_release(opened->identifier);
    hdf5_leave();
    input_release(opened->file);
    free(opened->name);
    free(opened->values.data);
}

size_t dataset_chunk_bytes(const dataset *opened)
{
    size_t bytes = opl_type_size(opened->shape.type);
    for (int a = 0; a < opened->shape.rank; a++)
        bytes = size_product(bytes, opened->chunk[a]);
    return bytes;
}

static opl_status read_hyperslab(const dataset *opened, const box *entries)
{
    hsize_t start[OPL_MAX_RANK], step[OPL_MAX_RANK], count[OPL_MAX_RANK];
    for (int a = 0; a < entries->rank; a++) {
        start[file_axis(opened, a)] = entries->start[a];
        step[file_axis(opened, a)] = entries->step[a];
        count[file_axis(opened, a)] = entries->count[a];
    }
    AUTO_RELEASE hid_t in_file = H5Dget_space(opened->identifier),
                       in_memory = H5Screate_simple(entries->rank, count, NULL);
    bool read =
        (entries->rank == 0 || H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start, step, count, NULL) >= 0) &&
        H5Dread(opened->identifier, opened->memory_type, in_memory, in_file, H5P_DEFAULT,
                opened->values.data) >= 0;
    return read ? input_require_unshrunk(opened->file) : hdf5_failure(opened->file);
}

opl_status dataset_read(dataset *opened, const box *entries, opl_view *part)
{
    size_t size = opl_type_size(opened->shape.type);
    TRY(scratch_reserve(&opened->values, box_elements(entries), size));
    hdf5_enter();
    opl_status status = read_hyperslab(opened, entries);
    hdf5_leave();
    TRY(status);
    if (opened->swapped)
        swap_bytes(opened->values.data, box_elements(entries), size);
    *part = opl_view_dense(opened->values.data, opened->shape.type, entries->rank, entries->count);
    byte_layout order = dense_layout(part, 0, size, opened->reversed);
    for (int a = 0; a < part->rank; a++)
        part->strides[a] = (ptrdiff_t)order.strides[a];
    return OPL_OK;
}

#endif
