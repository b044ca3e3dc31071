#ifdef OPLEARN_WITH_HDF5
#include "formats/hdf5/dataset.h"
#include <stdlib.h>

static int file_axis(const dataset *opened, int axis)
{
    return opened->reversed ? opened->shape.rank - 1 - axis : axis;
}

static opl_status inspect(dataset *opened, container *file, const char *name, text_list *other_files)
{
    const hdf5_file *state = file->state;
    storage *stored = &opened->stored;
    TRY(hdf5_add_linking_files(state->root, name, other_files));
    hid_t identifier = hdf5_open_dataset(state->root, name);
    opened->reversed = state->convention.reversed;
    if (identifier < 0) {
        AUTO_RELEASE hid_t group = H5Oopen(state->root, name, H5P_DEFAULT);
        identifier = hdf5_open_octave_value(group);
        opened->reversed = true;
    }
    stored->reversed = opened->reversed;
    TRY(storage_open(stored, file->input, name, identifier));
    entry described = {0};
    opened->memory_type = H5Dget_type(identifier);
    if (!hdf5_describe_type(opened->memory_type, &described)) {
        hdf5_release(opened->memory_type);
        opened->memory_type = hdf5_make_type(OPL_FLOAT64);
    }
    opened->swapped = described.place.swapped;
    for (int a = 0; a < opened->shape.rank; a++)
        opened->chunk[a] = size_max(1, stored->chunk[file_axis(opened, a)]);
    return storage_add_files(stored, other_files);
}

opl_status dataset_open(container *file, const entry *chosen, dataset *opened, text_list *other_files)
{
    *opened = (dataset){.shape = chosen->shape};
    hdf5_enter();
    opl_status status = inspect(opened, file, chosen->name, other_files);
    hdf5_leave();
    return status;
}

void dataset_close(dataset *opened)
{
    hdf5_enter();
    hdf5_release(opened->memory_type);
    storage_close(&opened->stored);
    hdf5_leave();
    free(opened->values.data);
}

/* Fills `count` with the box's extents in the file's order. Negative if it fails. */
static hid_t select_box(const dataset *opened, const box *entries, hsize_t *count)
{
    hsize_t start[OPL_MAX_RANK], step[OPL_MAX_RANK];
    for (int a = 0; a < entries->rank; a++) {
        start[file_axis(opened, a)] = entries->start[a];
        step[file_axis(opened, a)] = entries->step[a];
        count[file_axis(opened, a)] = entries->count[a];
    }
    hid_t space = H5Screate_simple(opened->stored.rank, opened->stored.extents, NULL);
    if (entries->rank == 0 || H5Sselect_hyperslab(space, H5S_SELECT_SET, start, step, count, NULL) >= 0)
        return space;
    hdf5_release(space);
    return H5I_INVALID_HID;
}

opl_status dataset_require(const dataset *opened, const box *entries)
{
    hsize_t count[OPL_MAX_RANK];
    hdf5_enter();
    hid_t wanted = select_box(opened, entries, count);
    opl_status status = storage_require(&opened->stored, wanted);
    hdf5_release(wanted);
    hdf5_leave();
    return status;
}

static opl_status read_hyperslab(dataset *opened, const box *entries)
{
    hsize_t count[OPL_MAX_RANK];
    AUTO_RELEASE hid_t in_file = select_box(opened, entries, count),
                       in_memory = H5Screate_simple(entries->rank, count, NULL);
    return storage_read(&opened->stored, in_file,
                        &(destination){opened->memory_type, in_memory, opened->values.data});
}

opl_status dataset_read(dataset *opened, const box *entries, opl_view *part)
{
    size_t size = opl_type_size(opened->shape.type);
    TRY(box_reserve(entries, opened->shape.type, &opened->values, part));
    hdf5_enter();
    opl_status status = read_hyperslab(opened, entries);
    hdf5_leave();
    TRY(status);
    if (opened->swapped)
        swap_bytes(opened->values.data, box_elements(entries), size);
    byte_layout order = dense_layout(part, 0, size, opened->reversed);
    for (int a = 0; a < part->rank; a++)
        part->strides[a] = (ptrdiff_t)order.strides[a];
    return OPL_OK;
}

#endif
