/* Prefetching memory a few lines at a time between other steps. FFTW never prefetches, and a long burst would
 * only wait for the memory instead. */
#ifndef FAST_SPECTRUM_LOOKAHEAD_H
#define FAST_SPECTRUM_LOOKAHEAD_H

#include "buffer.h"

typedef struct {
    const char *next;
    size_t lines; /* a step */
} lookahead;

/* `memory` may be NULL, and need not be valid. */
static inline lookahead lookahead_over(const void *memory, size_t bytes, size_t steps)
{
    return (lookahead){memory, memory ? bytes / CACHE_LINE / steps : 0};
}

static inline void lookahead_step(lookahead *ahead)
{
    for (size_t i = 0; i < ahead->lines; i++, ahead->next += CACHE_LINE)
        __builtin_prefetch(ahead->next, 0, 2);
}

#endif
