#include "buffer.h"
#include <stdlib.h>
#include <string.h>

void *buffer_create(size_t count, size_t size)
{
    size_t bytes = capped_product(count, size);
    if (bytes > PTRDIFF_MAX - CACHE_LINE)
        return NULL;
    return aligned_alloc(CACHE_LINE, (bytes / CACHE_LINE + 1) * CACHE_LINE);
}

void *buffer_zeroed(size_t count, size_t size)
{
    void *memory = buffer_create(count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}
