#ifdef OPLEARN_WITH_NETCDF
#include "formats/netcdf/values.h"
#include "formats/arrays/by_chunks.h"
#include <stdlib.h>

typedef struct {
    stored_array base;
    netcdf_variable variable;
    scratch values;
} variable_array;

static opl_status read_values(stored_array *base, const box *entries, opl_view *part)
{
    variable_array *array = (variable_array *)base;
    const netcdf_variable *variable = &array->variable;
    TRY(box_reserve(entries, base->shape.type, &array->values, part));
    ptrdiff_t steps[OPL_MAX_RANK];
    for (int a = 0; a < entries->rank; a++)
        steps[a] = entries->count[a] > 1 ? (ptrdiff_t)entries->step[a] : 1;
    hdf5_enter();
    int code = nc.get_vars(variable->group, variable->id, entries->start, entries->count, steps, part->data);
    hdf5_leave();
    TRY(netcdf_status(variable->file->input, code));
    return input_require_unshrunk(variable->file->input);
}

static void release_values(stored_array *base)
{
    netcdf_release(((variable_array *)base)->variable.file);
    free(((variable_array *)base)->values.data);
}

opl_status values_open(const netcdf_variable *variable, const opl_view *shape, stored_array **array)
{
    static const array_kind kind = {read_values, array_expect_nothing, release_values};
    chunking chunks = {.path = variable->file->input->path};
    int storage;
    hdf5_enter();
    int code = nc.inq_var_chunking(variable->group, variable->id, &storage, chunks.extents);
    hdf5_leave();
    TRY(netcdf_status(variable->file->input, code));
    variable_array *made = array_create(&kind, sizeof *made, shape);
    if (!made)
        return OPL_ERROR_MEMORY;
    made->variable = *variable;
    variable->file->references++;
    *array = &made->base;
    return storage == NC_CHUNKED ? array_by_chunks(array, &chunks) : OPL_OK;
}

#endif
