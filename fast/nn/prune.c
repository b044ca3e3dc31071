#include "nn/state.h"
#include <string.h>

/* An integer that orders floats by absolute value. */
static inline int32_t size_bits(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & INT32_MAX;
}

static size_t count_above(const float *values, size_t count, int32_t bits)
{
    size_t above = 0;
    for (size_t i = 0; i < count; i++)
        above += size_bits(values[i]) > bits;
    return above;
}

/* The smallest size that at most `kept` values exceed. */
static int32_t threshold_for(const float *values, size_t count, size_t kept)
{
    int32_t low = 0, high = INT32_MAX;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (count_above(values, count, middle) <= kept)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void prune_member(float *values, float *limits, size_t count, size_t kept)
{
    int32_t threshold = threshold_for(values, count, kept);
    /* A weight bound makes many values equal; the first of them take the places that are left. */
    size_t places = threshold > 0 ? kept - count_above(values, count, threshold) : 0;
    for (size_t i = 0; i < count; i++)
        if (size_bits(values[i]) == threshold && places > 0)
            places--;
        else if (size_bits(values[i]) <= threshold)
            values[i] = limits[i] = 0;
}

fast_status fast_trainer_prune(fast_trainer *trainer, size_t count)
{
    fast_status status = trainer_add_limits(trainer);
    size_t size = trainer->panel_starts[trainer->shape.layers];
    for (size_t m = 0; status == FAST_OK && m < trainer->shape.members; m++)
        prune_member(trainer->state.values + m * size, trainer->state.limits + m * size, size, count);
    return status;
}
