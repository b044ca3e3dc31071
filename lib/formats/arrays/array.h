/* An array that is read a part at a time: one in a file, or a slice or a join of others. Unlike an
 * opl_source, it can be asked for every k-th entry. */
#pragma once

#include "data/labels.h"
#include "data/source.h"
#include "data/view.h"
#include "formats/io/paths.h"
#include "support/memory.h"

/* A part of an array: on each axis, `count` entries from `start`, `step` apart. */
typedef struct {
    int rank;
    size_t start[OPL_MAX_RANK], count[OPL_MAX_RANK], step[OPL_MAX_RANK];
} box;

box box_whole(const opl_view *shape);
size_t box_elements(const box *entries);

/* A row-major view for the box's entries, in `room`. */
opl_status box_reserve(const box *entries, opl_type type, scratch *room, opl_view *view);

/* The size of an array without gaps. */
static inline size_t dense_bytes(const opl_view *shape)
{
    return view_elements(shape) * opl_type_size(shape->type);
}

/* The reads to come. Together they cover `entries`, which they divide only along the sample axes (bit a of
 * `sample_axes` for axis a). */
typedef struct {
    box entries;
    unsigned sample_axes;
} reading_plan;

typedef struct stored_array stored_array;

typedef struct {
    /* Reads a non-empty box. The view may have any strides, and is valid until the next call. */
    opl_status (*read)(stored_array *array, const box *entries, opl_view *part);
    /* Announces the reads to come. May change *samples_per_read to a number that reads faster. */
    opl_status (*expect)(stored_array *array, const reading_plan *plan, size_t *samples_per_read);
    /* Frees what the array holds, but not the array. */
    void (*release)(stored_array *array);
} array_kind;

/* The first member of each kind's own struct. */
struct stored_array {
    const array_kind *kind;
    opl_view shape;
    text_list other_files; /* files or folders, besides the one named, that its values come from */
    json_t *labels;        /* see data/labels.h; the array holds a reference */
    unwritten_value unwritten;
};

/* Allocates a kind's zeroed struct of `size` bytes; NULL, with the error set, if there is no memory. */
void *array_create(const array_kind *kind, size_t size, const opl_view *shape);
void array_free(stored_array *array);

/* The `expect` of a kind that reads any box equally well. */
opl_status array_expect_nothing(stored_array *array, const reading_plan *plan, size_t *samples_per_read);

/* array_create for a kind that reads through *array, and must keep and free it. The new one takes its place and its
 * other files. If there is no memory, *array is freed and set to NULL. */
void *array_wrap(const array_kind *kind, size_t size, const opl_view *shape, stored_array **array);
