/* Real fields in memory, as every kernel takes them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { FAST_MAX_AXES = 4 };

/* A batch of samples. Each has its own address, so any subset or order of samples is a batch too. */
typedef struct {
    void *const *samples;
    size_t count;
    bool single;                      /* floats, not doubles; aligned either way */
    ptrdiff_t channel_stride;         /* in elements, as are the strides */
    ptrdiff_t strides[FAST_MAX_AXES]; /* any sign and order */
} fast_fields;

typedef enum {
    FAST_OK,
    FAST_NO_MEMORY,
    FAST_NOT_FINITE,
    FAST_NO_CONVERGENCE,
    FAST_UNLIKE_SIZES, /* a penalised solve would lose the small channels, or its penalty overflows */
    FAST_BAD_WISDOM,   /* the file holds something else, or cannot be read or written */
    FAST_NO_BLAS_MEMORY,
    FAST_BOUND_TOO_SMALL /* the penalty that would meet it overflows */
} fast_status;
