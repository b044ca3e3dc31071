/* Finding the chunks of a dataset that were never written. */
#ifdef OPLEARN_WITH_HDF5
#include "formats/hdf5/storage.h"
#include <math.h>

opl_status chunks_count(storage *stored)
{
    AUTO_RELEASE hid_t space = H5Dget_space(stored->dataset);
    hsize_t written;
    if (H5Pget_chunk(stored->creation, H5S_MAX_RANK, stored->chunk) != stored->rank ||
        H5Dget_num_chunks(stored->dataset, space, &written) < 0)
        return hdf5_failure(stored->file);
    size_t chunks = 1;
    for (int a = 0; a < stored->rank; a++) {
        stored->chunk[a] = size_max(stored->chunk[a], 1);
        chunks = size_product(chunks, divide_up(stored->extents[a], stored->chunk[a]));
    }
    stored->lacks_chunks = written < chunks;
    return OPL_OK;
}

/* A box of a dataset, with both ends included. */
typedef struct {
    hsize_t first[H5S_MAX_RANK], last[H5S_MAX_RANK];
} bounds;

/* Steps to the next chunk that overlaps `range`, along the axis `slowest` last. False after the last. */
static bool next_chunk(const storage *stored, const bounds *range, int slowest, hsize_t *corner)
{
    for (int i = stored->rank - 1; i >= 0; i--) {
        int a = (slowest + i) % stored->rank;
        corner[a] += stored->chunk[a];
        if (corner[a] <= range->last[a])
            return true;
        corner[a] = range->first[a] - range->first[a] % stored->chunk[a];
    }
    return false;
}

/* Whether the selection touches an unwritten chunk. If so, `corner` is where the first one starts. */
static bool find_unwritten(const storage *stored, hid_t wanted, int slowest, hsize_t *corner)
{
    bounds range = {0};
    H5Sget_select_bounds(wanted, range.first, range.last);
    for (int a = 0; a < stored->rank; a++)
        corner[a] = range.first[a] - range.first[a] % stored->chunk[a];
    do {
        hsize_t last[H5S_MAX_RANK], bytes = 0;
        for (int a = 0; a < stored->rank; a++)
            last[a] = corner[a] + stored->chunk[a] - 1;
        if (H5Sselect_intersect_block(wanted, corner, last) != 0 &&
            (H5Dget_chunk_storage_size(stored->dataset, corner, &bytes) < 0 || bytes == 0))
            return true;
    } while (next_chunk(stored, &range, slowest, corner));
    return false;
}

/* Selects the chunk at `corner`, as far as it lies in the dataset. */
static hid_t select_chunk(const storage *stored, const hsize_t *corner, hsize_t *count)
{
    for (int a = 0; a < stored->rank; a++)
        count[a] = size_min(stored->chunk[a], stored->extents[a] - corner[a]);
    hid_t space = H5Dget_space(stored->dataset);
    H5Sselect_hyperslab(space, H5S_SELECT_SET, corner, NULL, count, NULL);
    return space;
}

/* A writer seldom stops at the end of a chunk. This moves `end`, which is at one, back along an axis over the
 * entries of that chunk that hold nothing but the fill value. */
static size_t end_of_values(const storage *stored, int axis, size_t end)
{
    hsize_t corner[H5S_MAX_RANK] = {0}, count[H5S_MAX_RANK];
    corner[axis] = end - stored->chunk[axis];
    AUTO_RELEASE hid_t in_file = select_chunk(stored, corner, count),
                       in_memory = H5Screate_simple(stored->rank, count, NULL);
    size_t size = (size_t)H5Sget_select_npoints(in_file), stride = 1, used = 0;
    for (int a = axis + 1; a < stored->rank; a++)
        stride *= count[a];
    double fill = 0;
    H5Pget_fill_value(stored->creation, H5T_NATIVE_DOUBLE, &fill);
    AUTO_FREE double *values = allocate(size, sizeof *values);
    if (values && H5Dread(stored->dataset, H5T_NATIVE_DOUBLE, in_memory, in_file, H5P_DEFAULT, values) >= 0)
        for (size_t i = 0; i < size; i++)
            if (values[i] != fill && !isnan(values[i]))
                used = size_max(used, i / stride % count[axis] + 1);
    return corner[axis] + used;
}

/* How many entries are whole from the start of the first axis that has any, and which axis that is. */
static size_t written_run(const storage *stored, int *axis)
{
    AUTO_RELEASE hid_t all = H5Dget_space(stored->dataset);
    size_t end = 0;
    for (int a = 0; a < stored->rank && end == 0; a++) {
        hsize_t corner[H5S_MAX_RANK] = {0};
        end = find_unwritten(stored, all, a, corner) ? corner[a] : 0;
        *axis = a;
    }
    return end > 0 && stored->chunk[*axis] > 1 ? end_of_values(stored, *axis, end) : end;
}

opl_status chunks_require(const storage *stored, hid_t wanted)
{
    hsize_t corner[H5S_MAX_RANK] = {0}, count[H5S_MAX_RANK];
    if (!find_unwritten(stored, wanted, 0, corner))
        return OPL_OK;
    AUTO_RELEASE hid_t chunk = select_chunk(stored, corner, count);
    slice_text missing = storage_slice_text(stored, chunk);
    int axis = 0;
    size_t end = written_run(stored, &axis);
    if (end == 0)
        return failure(OPL_ERROR_FORMAT,
                       "%s: the values at %s were never written; write them, or slice them off",
                       stored->label, missing.text);
    static const char whole_axes[] = ":, :, :, :, :, :, :, ";
    int before = stored->reversed ? stored->rank - 1 - axis : axis;
    return failure(
        OPL_ERROR_FORMAT,
        "%s: the values at %s were never written; %s 0 to %zu of %zu were, so write the rest or name "
        "the data '%s[%.*s:%zu]'",
        stored->label, missing.text, before ? "entries" : "samples", end - 1, (size_t)stored->extents[axis],
        stored->label, 3 * before, whole_axes, end);
}

#endif
