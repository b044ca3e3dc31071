/* MATLAB's version 7.3: HDF5 after a header, with reversed axes and each class in an attribute. */
#include "formats/hdf5/files.h"
#include "formats/matlab/matlab.h"
#include <string.h>

#ifdef OPLEARN_WITH_HDF5
#include "formats/hdf5/library.h"

static void read_class(hid_t dataset, entry *found)
{
    char class[32] = "double";
    AUTO_RELEASE hid_t attribute = H5Aopen(dataset, "MATLAB_class", H5P_DEFAULT),
                       type = H5Aget_type(attribute);
    AUTO_RELEASE hid_t space = H5Aget_space(attribute);
    if (H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0 &&
        H5Tget_size(type) < sizeof class && H5Sget_simple_extent_npoints(space) == 1 &&
        H5Aread(attribute, type, class) >= 0)
        class[H5Tget_size(type)] = '\0';
    if (H5Aexists(dataset, "MATLAB_empty") > 0)
        entry_set_unsupported(found, "empty");
    else if (strcmp(class, "char") == 0 || strcmp(class, "cell") == 0)
        entry_set_unsupported(found, class);
    else if (H5Aexists(dataset, "MATLAB_object_decode") > 0)
        entry_set_unsupported(found, "object");
    else if (strcmp(class, "logical") == 0 && found->shape.type == OPL_UINT8)
        found->shape.type = OPL_BOOL;
}

static bool write_class(hid_t dataset, opl_type type)
{
    const char *class = matlab_class_of_type(type)->name;
    AUTO_RELEASE hid_t text = H5Tcopy(H5T_C_S1), scalar = H5Screate(H5S_SCALAR);
    H5Tset_size(text, strlen(class));
    AUTO_RELEASE hid_t attribute =
        H5Acreate2(dataset, "MATLAB_class", text, scalar, H5P_DEFAULT, H5P_DEFAULT);
    return H5Awrite(attribute, text, class) >= 0;
}

static const hdf5_convention *const convention = &(const hdf5_convention){.reversed = true,
                                                                          .private_prefix = '#',
                                                                          .least_rank = 2,
                                                                          .bool_as_uint8 = true,
                                                                          .header_bytes = 512,
                                                                          .read_attributes = read_class,
                                                                          .write_attributes = write_class};
#else
static const hdf5_convention *const convention = NULL;
#endif

static bool recognise_mat73(const file_head *head)
{
    return matlab_recognise(head, MAT_VERSION_73, "MATLAB 7.3 MAT-file");
}

static opl_status list_mat73(container *file)
{
    return hdf5_list(file, convention);
}

opl_status mat73_write_arrays(output_file *output, const named_sources *arrays)
{
    return hdf5_write(output, arrays, convention);
}

const file_format mat73_format = {.name = "mat7.3", .recognise = recognise_mat73, .list = list_mat73};
