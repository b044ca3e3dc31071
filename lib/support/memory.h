/* Allocation and size arithmetic that cannot overflow unnoticed. */
#ifndef SUPPORT_MEMORY_H
#define SUPPORT_MEMORY_H

#include "support/error.h"
#include <stddef.h>
#include <stdint.h>

/* a * b, or SIZE_MAX if that overflows: a size that stays too large through further products. */
static inline size_t size_product(size_t a, size_t b)
{
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* Zeroed memory to free(); NULL, with the error set, if there is none. */
void *allocate(size_t count, size_t size);

/* Points `pointer` at `count` zeroed elements, or returns from the caller. */
#define ALLOCATE(pointer, count)                                                                             \
    do {                                                                                                     \
        (pointer) = allocate(count, sizeof(__typeof__(*(pointer))));                                         \
        if (!(pointer))                                                                                      \
            return OPL_ERROR_MEMORY;                                                                         \
    } while (0)

/* For an allocation that another library could not make. */
#define out_of_memory() failure(OPL_ERROR_MEMORY, "out of memory; use fewer modes or a coarser grid")

opl_status copy_text(const char *text, char **copy);

/* A buffer that grows to the largest size asked of it, without keeping its contents. */
typedef struct {
    void *data;
    size_t bytes;
} scratch;
opl_status scratch_reserve(scratch *buffer, size_t count, size_t size);

#endif
