/* The one array that a data name stands for: groups stacked, files joined, sliced, then channels stacked. */
#ifndef FORMATS_NAMES_ASSEMBLE_H
#define FORMATS_NAMES_ASSEMBLE_H

#include "formats/names/data_name.h"

/* `name` must outlive the array. `layout` may be NULL. *channel_axis is -1 unless channels were stacked. */
opl_status assemble(const data_name *name, const char *layout, stored_array **array, int *channel_axis);

#endif
