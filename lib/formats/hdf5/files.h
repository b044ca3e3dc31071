/* HDF5 files, and MATLAB 7.3's, which are HDF5 with the axes reversed. A build without HDF5 says so here. */
#ifndef FORMATS_HDF5_FILES_H
#define FORMATS_HDF5_FILES_H

#include "formats/container/container.h"

opl_status hdf5_list(container *file);

/* For MATLAB, leaves room for its header. */
opl_status hdf5_write(output_file *output, const named_sources *arrays, bool for_matlab);

#endif
