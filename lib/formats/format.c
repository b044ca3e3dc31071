#include "formats/format.h"

const file_format *const file_formats[] = {&npy_format, &npz_format, NULL};
