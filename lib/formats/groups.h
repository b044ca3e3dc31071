/* One file's share of a data name: an array, or all those that match a pattern, as samples. */
#ifndef FORMATS_GROUPS_H
#define FORMATS_GROUPS_H

#include "formats/arrays/array.h"

/* `arrays` may be empty if the file holds only one. `name` is for messages, and must outlive the array. */
opl_status open_in_file(const char *path, const char *arrays, const char *name, stored_array **array);

#endif
