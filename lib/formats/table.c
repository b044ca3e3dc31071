#include "formats/container/format.h"

const file_format *const file_formats[] = {&npy_format,   &pt_format,   &npz_format,  &mat5_format,
                                           &mat73_format, &hdf5_format, &text_format, NULL};
