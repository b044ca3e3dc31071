/* Memory aligned for the widest vectors, and the size arithmetic that goes with it. */
#ifndef FAST_SUPPORT_BUFFER_H
#define FAST_SUPPORT_BUFFER_H

#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE = 64 };

/* Memory to free(), or NULL if there is none or the size overflows. */
void *buffer_create(size_t count, size_t size);
void *buffer_zeroed(size_t count, size_t size);

/* a * b, or SIZE_MAX, which no allocation grants, if that overflows. */
static inline size_t capped_product(size_t a, size_t b)
{
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

static inline size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t divide_up(size_t a, size_t b)
{
    return a / b + (a % b != 0);
}

static inline size_t round_up(size_t a, size_t multiple)
{
    return divide_up(a, multiple) * multiple;
}

/* The two need not be in one array. */
static inline ptrdiff_t bytes_between(const void *from, const void *to)
{
    return (ptrdiff_t)((uintptr_t)to - (uintptr_t)from);
}

/* Room for `count` elements in an odd number of cache lines, so that rows spread over the cache's sets. */
static inline size_t padded_count(size_t count, size_t size)
{
    return (divide_up(count, CACHE_LINE / size) | 1) * (CACHE_LINE / size);
}

#endif
