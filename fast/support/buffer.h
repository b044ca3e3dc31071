/* Memory aligned for the widest vectors. */
#pragma once

#include "sizes.h"

enum { CACHE_LINE = 64 };

/* Memory to free(), or NULL if there is none or the size overflows. */
void *buffer_create(size_t count, size_t size);
void *buffer_zeroed(size_t count, size_t size);

/* The two need not be in one array. */
static inline ptrdiff_t bytes_between(const void *from, const void *to)
{
    return (ptrdiff_t)((uintptr_t)to - (uintptr_t)from);
}

/* `count` rounded up to an odd number of cache lines, so that rows that long spread over the cache's sets. */
static inline size_t padded_count(size_t count, size_t size)
{
    return (divide_up(count, CACHE_LINE / size) | 1) * (CACHE_LINE / size);
}
