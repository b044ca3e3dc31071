/* Arrays in files, and the arrays made from them by slicing and joining. Unlike a source, they take steps. */
#ifndef FORMATS_ARRAYS_ARRAY_H
#define FORMATS_ARRAYS_ARRAY_H

#include "data/view.h"
#include "support/memory.h"

/* `count` entries from `start`, `step` apart, on each axis. */
typedef struct {
    int rank;
    size_t start[OPL_MAX_RANK], count[OPL_MAX_RANK], step[OPL_MAX_RANK];
} box;

box box_whole(const opl_view *shape);
size_t box_elements(const box *entries);

/* The size of an array without gaps. */
static inline size_t dense_bytes(const opl_view *shape)
{
    return view_elements(shape) * opl_type_size(shape->type);
}

/* The reads to come: all of `entries`, in parts that are whole except on the sample axes. */
typedef struct {
    box entries;
    unsigned sample_axes;
} reading_plan;

typedef struct stored_array stored_array;

typedef struct {
    /* Views a non-empty box, with any strides, until the next call. */
    opl_status (*read)(stored_array *array, const box *entries, opl_view *part);
    /* May raise *samples_per_read. */
    opl_status (*expect)(stored_array *array, const reading_plan *plan, size_t *samples_per_read);
    /* Frees what the array holds, but not the array. */
    void (*release)(stored_array *array);
} array_kind;

/* The first member of each kind's own struct. */
struct stored_array {
    const array_kind *kind;
    opl_view shape;
};

/* Allocates a kind's zeroed struct of `size` bytes; NULL, with the error set, if there is no memory. */
void *array_create(const array_kind *kind, size_t size, const opl_view *shape);
void array_free(stored_array *array);

/* Sets *array to `made` if `status` is OPL_OK, and otherwise frees it. Returns the status. */
opl_status array_deliver(opl_status status, stored_array *made, stored_array **array);

#endif
