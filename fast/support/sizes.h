/* Arithmetic on sizes, for fast/ and lib/ alike. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* a * b, or SIZE_MAX if that overflows: no allocation grants it, and it stays so through further products. */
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

static inline size_t divide_up(size_t a, size_t b)
{
    return a / b + (a % b != 0);
}

static inline size_t round_up(size_t a, size_t multiple)
{
    return divide_up(a, multiple) * multiple;
}
