#include "formats/netcdf/library.h"

#ifdef OPLEARN_WITH_NETCDF
#include "formats/io/system.h"
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct netcdf_functions nc;
static char load_error[256];

static void *find(void *library, const char *name)
{
    void *function = library ? dlsym(library, name) : NULL;
    if (!function && !*load_error)
        snprintf(load_error, sizeof load_error, "%s", dlerror()); /* NOLINT(concurrency-mt-unsafe) */
    return function;
}

static void load(void)
{
    void *library = dlopen(OPLEARN_NETCDF_DLOPEN_NAME, RTLD_LAZY | OPLEARN_NETCDF_DLOPEN_FLAGS);
#define FIND(name) nc.name = (__typeof__(nc.name))find(library, "nc_" #name);
    NETCDF_FUNCTIONS(FIND)
}

opl_status netcdf_load(const char *subject)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (*load_error)
        return failure(OPL_ERROR_UNSUPPORTED, "%s: needs libnetcdf, which did not load (%s); install it",
                       subject, load_error);
    return OPL_OK;
}

opl_status netcdf_status(const input_file *input, int code)
{
    if (code == NC_NOERR)
        return OPL_OK;
    if (code == NC_ENOMEM)
        return out_of_memory();
    TRY(input_require_unshrunk(input));
    return failure(OPL_ERROR_FORMAT, "%s: the file is cut short or damaged (%s); copy or download it again",
                   input->path, nc.strerror(code));
}

opl_status netcdf_open(input_file *input, netcdf_file **file)
{
    TRY(netcdf_load(input->path));
    if (input->is_scratch)
        return failure(OPL_ERROR_FILE, "%s: NetCDF cannot be read from a pipe; save it to a file",
                       input->path);
    /* libnetcdf would fetch a name such as http://host/a.nc, even where folders of those names exist. A resolved path
     * starts with a slash and has no two in a row, so it is never taken for a URL. */
    char path[PATH_MAX];
    if (!realpath(input->path, path))
        return failure(OPL_ERROR_FILE, "%s: cannot be read: %s", input->path, system_cause(errno).text);
    if (strchr(path, '\\'))
        return failure(OPL_ERROR_FILE, "%s: libnetcdf takes the backslash in its path for a slash; rename it",
                       input->path);
    netcdf_file *made;
    ALLOCATE(made, 1);
    hdf5_enter();
    opl_status status = netcdf_status(input, nc.open(path, NC_NOWRITE, &made->id));
    hdf5_leave();
    made->references = 1;
    made->input = status == OPL_OK ? input_retain(input) : NULL;
    return HAND_OVER(status, made, file, free);
}

void netcdf_release(netcdf_file *file)
{
    if (!file || --file->references > 0)
        return;
    hdf5_enter();
    nc.close(file->id);
    hdf5_leave();
    input_release(file->input);
    free(file);
}

static const nc_type types[OPL_COMPLEX128 + 1] = {
    [OPL_FLOAT64] = NC_DOUBLE, [OPL_FLOAT32] = NC_FLOAT, [OPL_INT8] = NC_BYTE,   [OPL_INT16] = NC_SHORT,
    [OPL_INT32] = NC_INT,      [OPL_INT64] = NC_INT64,   [OPL_UINT8] = NC_UBYTE, [OPL_UINT16] = NC_USHORT,
    [OPL_UINT32] = NC_UINT,    [OPL_UINT64] = NC_UINT64};

bool netcdf_type_to_ours(nc_type type, opl_type *ours)
{
    for (opl_type candidate = OPL_FLOAT64; type != NC_NAT && candidate <= OPL_UINT64; candidate++)
        if (types[candidate] == type) {
            *ours = candidate;
            return true;
        }
    return false;
}

nc_type netcdf_type_of(opl_type type)
{
    return types[type];
}

#else

opl_status netcdf_load(const char *subject)
{
    return failure(OPL_ERROR_UNSUPPORTED,
                   "%s: needs libnetcdf, which this build lacks; install libnetcdf-dev and build again",
                   subject);
}

#endif
