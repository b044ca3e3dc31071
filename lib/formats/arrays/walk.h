/* Planning to read or write a box of a strided array in the file's order, with few system calls. */
#pragma once

#include "formats/arrays/array.h"

/* Where element (i, j, ...) lies: offset + i * strides[0] + j * strides[1] + ..., in bytes. */
typedef struct {
    size_t offset, element_size, strides[OPL_MAX_RANK];
} byte_layout;

byte_layout dense_layout(const opl_view *shape, size_t offset, size_t element_size, bool column_major);

/* A system call takes about as long as copying this many bytes, so smaller gaps are read through. */
enum { CALL_COST_BYTES = 2048 };

/* A box as nested loops, or levels: one for each axis of more than one entry, smallest stride first. */
typedef struct {
    size_t offset;
    int levels, axes[OPL_MAX_RANK];
    size_t count[OPL_MAX_RANK], stride[OPL_MAX_RANK];
    /* The bytes that the lowest k levels cover in the file, with and without gaps. Entry 0 is one element. */
    size_t span[OPL_MAX_RANK + 1], packed[OPL_MAX_RANK + 1];
    int gapless;    /* how many of the lowest levels have no gaps */
    int small_gaps; /* how many have no gap larger than `largest_gap` */
} walk;

walk walk_plan(const byte_layout *bytes, const box *entries, size_t largest_gap);

/* The view of a box whose elements, of `type`, are packed in the order of the walk. */
opl_view walk_packed_view(const walk *order, const box *entries, opl_type type, void *data);

/* How many samples to read or write at a time: at least `samples`, and more, within a limit on memory, if
 * system calls would otherwise take most of the time. */
size_t walk_samples_per_part(const byte_layout *bytes, const reading_plan *plan, size_t largest_gap,
                             size_t samples);
