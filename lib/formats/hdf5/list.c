/* Listing an HDF5 file's datasets. */
#include "formats/hdf5/files.h"
#ifdef OPLEARN_WITH_HDF5
#include "formats/hdf5/library.h"
#include <stdlib.h>
#include <string.h>

enum { METADATA_CACHE_BYTES = 1 << 20 };

typedef struct {
    container *file;
    opl_status status;
} listing;

static void read_matlab_class(hid_t dataset, entry *found)
{
    char class[32] = "double";
    hid_t attribute = H5Aopen(dataset, "MATLAB_class", H5P_DEFAULT), type = H5Aget_type(attribute);
    hid_t space = H5Aget_space(attribute);
    if (H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0 &&
        H5Tget_size(type) < sizeof class && H5Sget_simple_extent_npoints(space) == 1 &&
        H5Aread(attribute, type, class) >= 0)
        class[H5Tget_size(type)] = '\0';
    hdf5_drop(space);
    hdf5_drop(type);
    hdf5_drop(attribute);
    if (H5Aexists(dataset, "MATLAB_empty") > 0)
        entry_set_foreign(found, "empty");
    else if (strcmp(class, "char") == 0 || strcmp(class, "cell") == 0)
        entry_set_foreign(found, class);
    else if (H5Aexists(dataset, "MATLAB_object_decode") > 0)
        entry_set_foreign(found, "object");
    else if (strcmp(class, "logical") == 0 && found->shape.type == OPL_UINT8)
        found->shape.type = OPL_BOOL;
}

static void read_extents(hid_t dataset, bool reversed, entry *found)
{
    hsize_t extents[H5S_MAX_RANK];
    hid_t space = H5Dget_space(dataset);
    int rank = H5Sget_simple_extent_dims(space, extents, NULL);
    for (int a = 0; a < rank; a++)
        entry_add_axis(found, extents[reversed ? rank - 1 - a : a]);
    if (rank < 0 || H5Sget_simple_extent_type(space) == H5S_NULL)
        entry_set_foreign(found, "empty");
    hdf5_drop(space);
}

/* A dataset that is stored in one piece needs no HDF5 to read it. */
static void find_place(hid_t dataset, bool reversed, entry *found)
{
    haddr_t offset = H5Dget_offset(dataset);
    size_t size = offset == HADDR_UNDEF ? 0 : H5Dget_storage_size(dataset);
    if (size == 0)
        return;
    found->open = NULL;
    found->place.bytes = region_plain(offset, size);
    found->place.layout = dense_layout(&found->shape, 0, opl_type_size(found->shape.type), reversed);
}

static opl_status list_dataset(container *file, hid_t dataset, const char *name)
{
    bool is_matlab = file->format == &mat73_format;
    entry found = {.open = hdf5_open};
    read_extents(dataset, is_matlab, &found);
    hid_t type = H5Dget_type(dataset);
    if (hdf5_describe_type(type, &found))
        find_place(dataset, is_matlab, &found);
    hdf5_drop(type);
    if (is_matlab)
        read_matlab_class(dataset, &found);
    TRY(region_validate(file->input, &found.place.bytes));
    return container_add(file, name, &found);
}

static herr_t visit_link(hid_t root, const char *name, const H5L_info_t *link, void *context)
{
    listing *state = context;
    bool is_internal = state->file->format == &mat73_format && name[0] == '#';
    /* A link to another file is not followed: the user names every file that is read. */
    if (is_internal || (link->type != H5L_TYPE_HARD && link->type != H5L_TYPE_SOFT))
        return 0;
    hid_t object = H5Oopen(root, name, H5P_DEFAULT);
    if (object < 0 && link->type == H5L_TYPE_HARD)
        state->status = hdf5_failure(state->file->input);
    else if (object >= 0 && H5Iget_type(object) == H5I_DATASET)
        state->status = list_dataset(state->file, object, name);
    hdf5_drop(object);
    return state->status != OPL_OK;
}

static opl_status open_file(const input_file *input, hid_t *file)
{
    /* Left to grow, the cache takes hundreds of megabytes on a file of many groups or chunks. */
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5AC_cache_config_t cache = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    H5Pget_mdc_config(access, &cache);
    cache.initial_size = cache.min_size = cache.max_size = METADATA_CACHE_BYTES;
    H5Pset_mdc_config(access, &cache);
    *file = H5Fopen(input->path, H5F_ACC_RDONLY, access);
    opl_status status = *file < 0 ? hdf5_failure(input) : OPL_OK;
    hdf5_drop(access);
    return status;
}

static void close_file(void *state)
{
    hdf5_enter();
    hdf5_drop(*(hid_t *)state);
    hdf5_leave();
    free(state);
}

opl_status hdf5_list(container *file)
{
    if (file->input->is_scratch)
        return failure(OPL_ERROR_FILE, "%s: HDF5 cannot be read from a pipe; save it to a file",
                       file->input->path);
    hid_t *root;
    ALLOCATE(root, 1);
    file->state = root;
    file->free_state = close_file;
    hdf5_enter();
    listing state = {file, open_file(file->input, root)};
    if (state.status == OPL_OK && H5Lvisit(*root, H5_INDEX_NAME, H5_ITER_INC, visit_link, &state) < 0)
        state.status = hdf5_failure(file->input);
    hdf5_leave();
    return state.status;
}

#endif
