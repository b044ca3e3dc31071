/* An open file and the list of arrays in it. A format fills the list; table.h opens a path into one. */
#pragma once

#include "formats/arrays/strided.h"

typedef struct container container;
typedef struct entry entry;

/* One of a file's arrays, described but not read. */
struct entry {
    char *name;
    opl_view shape;
    char unsupported_type[60]; /* empty, or the element type if it is one that is not read: "complex64" */
    bool too_many_axes;        /* `shape` then has only the first OPL_MAX_RANK */
    placement place;           /* where its values lie in the container's `input` */
    /* Optional: opens values that `place` cannot describe. The array may outlive the container. */
    opl_status (*open)(container *file, const entry *chosen, stored_array **array);
    /* For text: the first row's line if that row may be a header, or the first column an index; else 0. */
    size_t possible_header_line, possible_index_line;
};

struct container {
    input_file *input;
    const char *format_name;
    char ruled_out[160]; /* for messages: the formats tried before this one, as "NumPy, PyTorch or MATLAB" */
    entry *entries;
    size_t count, capacity;
    void *state; /* optional: what the entries' `open` needs, freed by `free_state` */
    void (*free_state)(void *state);
};

void container_close(container *file);

/* Adds a copy of `found` under `name`, unless it is too large to address or overruns its region. */
opl_status container_add(container *file, const char *name, const entry *found);

/* Appends an axis to the entry's shape, or sets too_many_axes. */
void entry_add_axis(entry *found, size_t extent);
void entry_set_unsupported(entry *found, const char *type);

/* NULL if there is no entry of that name. */
const entry *container_find(const container *file, const char *name);

/* The entry called `name`, or the only one if `name` is empty. The error lists the names in the file. */
opl_status container_choose(const container *file, const char *name, const entry **chosen);

/* Opens an entry of any opl_type, complex too. The array may outlive the container. */
opl_status container_open_array(container *file, const entry *chosen, stored_array **array);
