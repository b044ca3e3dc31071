/* Working with strided arrays of any element type. */
#pragma once

#include "oplearn/data.h"
#include <stdbool.h>

/* The number of elements, or SIZE_MAX if that overflows. */
size_t view_elements(const opl_view *view);

/* Refuses an unknown type, a rank out of range and sizes that overflow. The data may be NULL. */
opl_status view_validate(const opl_view *view, const char *name);

bool view_same_extents(const opl_view *a, const opl_view *b);
bool view_is_aligned(const opl_view *view);

/* The axis of more than one entry with the shortest stride, or -1. */
int view_fastest_axis(const opl_view *view);

static inline void *view_address(const opl_view *view, const size_t *index)
{
    ptrdiff_t offset = 0;
    for (int a = 0; a < view->rank; a++)
        offset += (ptrdiff_t)index[a] * view->strides[a];
    return (char *)view->data + offset;
}

/* Steps to the next index in row-major order; false, and all zeros again, after the last. */
static inline bool index_advance(int rank, const size_t *extents, size_t *index)
{
    for (int a = rank - 1; a >= 0; a--) {
        if (++index[a] < extents[a])
            return true;
        index[a] = 0;
    }
    return false;
}

/* The box of `count` entries from `start` on each axis. */
opl_view view_part(const opl_view *view, const size_t *start, const size_t *count);

/* Copies between views of the same extents. `to` has the type of `from`, or is float32 or float64 when
 * `from` is real. */
void view_copy(const opl_view *from, const opl_view *to);

/* Fills a float32 or float64 view with zeros. */
void view_clear(const opl_view *view);

/* "(1000, 16, 16)", for messages. */
typedef struct {
    char text[OPL_MAX_RANK * 22 + 4];
} extents_text;
extents_text view_extents_text(const opl_view *view);
