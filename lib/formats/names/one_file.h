/* Opening a data name's array in one of its files. The arrays that match a pattern are stacked as samples. */
#pragma once

#include "formats/names/data_name.h"

/* `arrays` may be empty if the file holds only one. `name` must outlive the array. */
opl_status open_in_file(const data_name *name, size_t path_index, const char *arrays, stored_array **array);
