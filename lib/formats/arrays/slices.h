/* NumPy's basic indexing: integers, start:stop:step, ... and None. */
#pragma once

#include "formats/arrays/array.h"

enum { MAX_INDICES = 2 * OPL_MAX_RANK + 1 };

typedef struct {
    enum { INDEX_INTEGER, INDEX_RANGE, INDEX_ELLIPSIS, INDEX_NEW_AXIS } kind;
    bool has_start, has_stop;
    long long start, stop, step;
} slice_index;

typedef struct {
    int count;
    slice_index indices[MAX_INDICES];
} slices;

/* `text` is what stands between the brackets. `name` is for messages. */
opl_status slices_parse(const char *text, const char *name, slices *parsed);

/* For each axis of a slice, the axis of the original that it comes from; -1 if None added it. */
typedef struct {
    int rank;
    int origins[OPL_MAX_RANK];
} axis_map;

/* False if there are too many indices for an array of `rank` axes. */
bool slices_axes(const slices *indices, int rank, axis_map *axes);

/* Whether the index for `axis` has an explicit start, as 0: does and : does not. */
bool slices_have_start(const slices *indices, int rank, int axis);

/* What slices take from an array: a box of it, whose axes may be dropped or reversed. */
typedef struct {
    box entries;
    bool reversed[OPL_MAX_RANK];
    axis_map axes;
} selection;

opl_status slices_select(const slices *indices, const opl_view *shape, const char *name, selection *chosen);

/* Replaces *array by its slice. On failure it is freed and set to NULL. */
opl_status array_slice(stored_array **array, const slices *indices, const char *name);
