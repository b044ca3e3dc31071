/* Listing an HDF5 file's datasets. */
#ifdef OPLEARN_WITH_HDF5
#include "formats/hdf5/library.h"
#include <stdlib.h>

enum { METADATA_CACHE_BYTES = 1 << 20 };

typedef struct {
    container *file;
    const hdf5_convention *convention;
    opl_status status;
} listing;

static void read_extents(hid_t dataset, bool reversed, entry *found)
{
    hsize_t extents[H5S_MAX_RANK];
    AUTO_RELEASE hid_t space = H5Dget_space(dataset);
    int rank = H5Sget_simple_extent_dims(space, extents, NULL);
    for (int a = 0; a < rank; a++)
        entry_add_axis(found, extents[reversed ? rank - 1 - a : a]);
    if (rank < 0 || H5Sget_simple_extent_type(space) == H5S_NULL)
        entry_set_unsupported(found, "empty");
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

static opl_status list_dataset(const listing *state, hid_t dataset, const char *name)
{
    const hdf5_convention *convention = state->convention;
    entry found = {.open = hdf5_open};
    read_extents(dataset, convention->reversed, &found);
    AUTO_RELEASE hid_t type = H5Dget_type(dataset);
    if (hdf5_describe_type(type, &found))
        find_place(dataset, convention->reversed, &found);
    if (convention->read_attributes)
        convention->read_attributes(dataset, &found);
    TRY(region_validate(state->file->input, &found.place.bytes));
    return container_add(state->file, name, &found);
}

static herr_t visit_link(hid_t root, const char *name, const H5L_info_t *link, void *context)
{
    listing *state = context;
    bool is_private = name[0] == state->convention->private_prefix;
    /* A link to another file is not followed: the user names every file that is read. */
    if (is_private || (link->type != H5L_TYPE_HARD && link->type != H5L_TYPE_SOFT))
        return 0;
    AUTO_RELEASE hid_t object = H5Oopen(root, name, H5P_DEFAULT);
    if (object < 0 && link->type == H5L_TYPE_HARD)
        state->status = hdf5_failure(state->file->input);
    else if (object >= 0 && H5Iget_type(object) == H5I_DATASET)
        state->status = list_dataset(state, object, name);
    return state->status != OPL_OK;
}

static opl_status open_file(const input_file *input, hid_t *file)
{
    /* Left to grow, the cache takes hundreds of megabytes on a file of many groups or chunks. */
    AUTO_RELEASE hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5AC_cache_config_t cache = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    H5Pget_mdc_config(access, &cache);
    cache.initial_size = cache.min_size = cache.max_size = METADATA_CACHE_BYTES;
    H5Pset_mdc_config(access, &cache);
    *file = H5Fopen(input->path, H5F_ACC_RDONLY, access);
    return *file < 0 ? hdf5_failure(input) : OPL_OK;
}

static void close_file(void *state)
{
    hdf5_enter();
    hdf5_release(((hdf5_file *)state)->root);
    hdf5_leave();
    free(state);
}

opl_status hdf5_list(container *file, const hdf5_convention *convention)
{
    if (file->input->is_scratch)
        return failure(OPL_ERROR_FILE, "%s: HDF5 cannot be read from a pipe; save it to a file",
                       file->input->path);
    hdf5_file *opened;
    ALLOCATE(opened, 1);
    if (convention)
        opened->convention = *convention;
    file->state = opened;
    file->free_state = close_file;
    hdf5_enter();
    listing state = {file, &opened->convention, open_file(file->input, &opened->root)};
    if (state.status == OPL_OK && H5Lvisit(opened->root, H5_INDEX_NAME, H5_ITER_INC, visit_link, &state) < 0)
        state.status = hdf5_failure(file->input);
    hdf5_leave();
    return state.status;
}

#endif
