/* The filters that a dataset needs. h5py's LZF is decoded here through liblzf, because HDF5 lacks it and
 * Debian 12's plugin for it does not load. */
#ifdef OPLEARN_WITH_HDF5
#include "formats/hdf5/library.h"

enum { FILTER_LZF = 32000 };

#ifdef OPLEARN_WITH_LZF
#include <lzf.h>

/* h5py stores the size of a chunk as the filter's third parameter. */
static size_t decode_lzf(unsigned flags, size_t count, const unsigned *parameters, size_t size,
                         size_t *capacity, void **buffer)
{
    void *chunk = flags & H5Z_FLAG_REVERSE && count >= 3 ? H5allocate_memory(parameters[2], false) : NULL;
    if (!chunk || lzf_decompress(*buffer, (unsigned)size, chunk, parameters[2]) != parameters[2]) {
        H5free_memory(chunk);
        return 0;
    }
    H5free_memory(*buffer);
    *buffer = chunk;
    return *capacity = parameters[2];
}

static bool provide_lzf(void)
{
    static const H5Z_class2_t filter = {.version = H5Z_CLASS_T_VERS,
                                        .id = FILTER_LZF,
                                        .decoder_present = 1,
                                        .name = "lzf",
                                        .filter = decode_lzf};
    return H5Zregister(&filter) >= 0;
}

#else

static bool provide_lzf(void)
{
    return false;
}

#endif

opl_status hdf5_require_filter(H5Z_filter_t filter, const char *path, const char *name)
{
    static const struct {
        H5Z_filter_t number;
        const char *name, *way_out;
    } known[] = {{FILTER_LZF, "LZF", "liblzf-dev and build again"},
                 {32001, "Blosc", "hdf5-filter-plugin-blosc-serial"},
                 {32004, "LZ4", "hdf5-filter-plugin"},
                 {32013, "ZFP", "hdf5-filter-plugin-zfp-serial"},
                 {307, "bzip2", "hdf5-filter-plugin"}};
    if (H5Zfilter_avail(filter) > 0 || (filter == FILTER_LZF && provide_lzf()))
        return OPL_OK;
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i].number == filter)
            return failure(
                OPL_ERROR_UNSUPPORTED,
                "%s:%s: is compressed with %s, which this build lacks; install Debian's package %s", path,
                name, known[i].name, known[i].way_out);
    return failure(OPL_ERROR_UNSUPPORTED,
                   "%s:%s: needs HDF5's filter %d; install its plugin and set HDF5_PLUGIN_PATH", path, name,
                   filter);
}

#endif
