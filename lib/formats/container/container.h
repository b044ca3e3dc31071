/* An open file and the arrays it holds. */
#ifndef FORMATS_CONTAINER_CONTAINER_H
#define FORMATS_CONTAINER_CONTAINER_H

#include "formats/container/format.h"

struct container {
    input_file *input;
    const file_format *format;
    void *state; /* optional: what the entries' `open` needs, freed by `free_state` */
    void (*free_state)(void *state);
    entry *entries;
    size_t count, capacity;
};

/* Tells the format from the content and lists the arrays. */
opl_status container_open(const char *path, container **file);
void container_close(container *file);

/* For formats: adds a copy of `found` under `name`, once its shape and place are known to be sound. */
opl_status container_add(container *file, const char *name, const entry *found);

/* For formats: appends an axis to an entry's shape. */
void entry_add_axis(entry *found, size_t extent);
void entry_set_foreign(entry *found, const char *type);

/* NULL if there is none of that name. */
const entry *container_find(const container *file, const char *name);

/* The array called `name`, or the only one if that is empty. The error lists those there are. */
opl_status container_choose(const container *file, const char *name, const entry **chosen);

/* Opens an array of any opl_type. It may outlive the container. */
opl_status container_open_array(container *file, const entry *chosen, stored_array **array);

#endif
