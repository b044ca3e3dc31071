/* Listing and writing HDF5 files. In a build without HDF5, both fail and say what to install. */
#pragma once

#include "formats/container/format.h"

/* Defined in library.h. Below, NULL stands for plain HDF5. */
typedef struct hdf5_convention hdf5_convention;

opl_status hdf5_list(container *file, const hdf5_convention *convention);
opl_status hdf5_write(output_file *output, const named_sources *arrays, const hdf5_convention *convention);
