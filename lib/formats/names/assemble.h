/* Building the array that a data name stands for. In order: the arrays that match a pattern within a file are
 * stacked, the files are joined, the slices are applied, and arrays named between commas become channels. */
#pragma once

#include "formats/names/data_name.h"

/* `name` must outlive the array. `layout` may be NULL. *channel_axis is -1 unless commas made channels. */
opl_status assemble(const data_name *name, const char *layout, stored_array **array, int *channel_axis);
