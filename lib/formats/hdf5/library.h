/* Calling HDF5: one thread at a time, and without its printing. */
#ifndef FORMATS_HDF5_LIBRARY_H
#define FORMATS_HDF5_LIBRARY_H

#include "formats/hdf5/files.h"
#include <hdf5.h>

/* How a format that is built on HDF5, such as MATLAB 7.3, departs from it. All zeros is plain HDF5. */
struct hdf5_convention {
    bool reversed;       /* the file lists an array's axes from last to first */
    char private_prefix; /* names that start with it are not listed */
    int least_rank;      /* arrays of fewer axes are written with further axes of one entry */
    bool bool_as_uint8;  /* instead of h5py's enum */
    size_t header_bytes; /* left free at the start of a written file */
    /* Optional. They correct a listed entry from its dataset's attributes, and write those of a new dataset. */
    void (*read_attributes)(hid_t dataset, entry *found);
    bool (*write_attributes)(hid_t dataset, opl_type type);
};

/* The state of a container that hdf5_list has filled. */
typedef struct {
    hid_t root;
    hdf5_convention convention;
} hdf5_file;

/* Every call into HDF5 comes between these two, which do not nest. */
void hdf5_enter(void);
void hdf5_leave(void);

/* Closes an identifier of any kind, if it is one. */
void hdf5_drop(hid_t identifier);

/* The failure that HDF5 has just had with a file. Its next call forgets the cause. */
opl_status hdf5_failure(const input_file *file);

/* Fails, naming what to install, unless HDF5 can undo this filter of the dataset `name`. */
opl_status hdf5_require_filter(H5Z_filter_t filter, const char *path, const char *name);

/* An entry's `open`, for a dataset whose values only HDF5 can read. */
opl_status hdf5_open(container *file, const entry *chosen, stored_array **array);

/* Sets an entry's type, and whether it is swapped. False if only HDF5 can decode it, into float64. */
bool hdf5_describe_type(hid_t type, entry *found);

/* The type to store, as h5py would. To be dropped. */
hid_t hdf5_make_type(opl_type type);

#endif
