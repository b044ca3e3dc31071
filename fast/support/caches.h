/* The sizes of one core's data caches, which blocks of work are cut to fit. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t first, second; /* each level's bytes */
} cache_sizes;

cache_sizes caches_of_processor(void);
