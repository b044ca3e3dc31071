/* Lists that grow at their end. */
#pragma once

#include "support/memory.h"
#include <stdlib.h>
#include <string.h>

/* Moves `items` to zeroed memory of twice the capacity. On failure, returns NULL and keeps them. */
static inline void *list_grown(void *items, size_t *capacity, size_t size)
{
    size_t larger = size_max(8, size_product(*capacity, 2));
    void *moved = allocate(larger, size);
    if (!moved)
        return NULL;
    if (items)
        memcpy(moved, items, *capacity * size);
    free(items);
    *capacity = larger;
    return moved;
}

/* Makes room for items[count], or returns from the caller. */
#define LIST_MAKE_ROOM(items, count, capacity)                                                               \
    do {                                                                                                     \
        if ((count) >= (capacity)) {                                                                         \
            void *moved_ = list_grown(items, &(capacity), sizeof(__typeof__(*(items))));                     \
            if (!moved_)                                                                                     \
                return OPL_ERROR_MEMORY;                                                                     \
            (items) = moved_;                                                                                \
        }                                                                                                    \
    } while (0)
