#include "support/buffer.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

/* Transposing into a large buffer would miss the TLB on every row with small pages. */
static void *create_huge(size_t bytes)
{
    void *memory = aligned_alloc(HUGE_PAGE, round_up(bytes, HUGE_PAGE));
#ifdef MADV_HUGEPAGE
    if (memory)
        madvise(memory, bytes / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return memory;
}

void *buffer_create(size_t count, size_t size)
{
    size_t bytes = size_product(count, size);
    if (bytes > PTRDIFF_MAX - HUGE_PAGE)
        return NULL;
    if (bytes >= HUGE_PAGE)
        return create_huge(bytes);
    return aligned_alloc(CACHE_LINE, (bytes / CACHE_LINE + 1) * CACHE_LINE);
}

void *buffer_zeroed(size_t count, size_t size)
{
    void *memory = buffer_create(count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}
