/* AdamW's step, which a compiler vectorises well by itself. */
#include <string.h>

/* 1 / sqrt(x) to five digits, by Newton's method from a guess that halves the exponent. A true root and a
 * division would take as long as the rest of the step. */
static inline float inverse_root(float x)
{
    uint32_t bits;
    float y;
    memcpy(&bits, &x, sizeof bits);
    bits = 0x5f375a86 - (bits >> 1);
    memcpy(&y, &bits, sizeof y);
    y *= 1.5F - 0.5F * x * y * y;
    return y * (1.5F - 0.5F * x * y * y);
}

static void adamw(size_t count, const float *gradient, const adamw_step *step, const adamw_state *state)
{
    const adamw_step s = *step;
    float *values = state->values, *means = state->means, *squares = state->squares, *limits = state->limits;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        float g = gradient[i];
        means[i] += s.mean_share * (g - means[i]);
        squares[i] += s.square_share * (g * g + s.floor - squares[i]);
        values[i] = s.shrink * values[i] - s.rate * means[i] * inverse_root(squares[i]);
    }
    if (!limits)
        return;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        values[i] = values[i] > limits[i] ? limits[i] : values[i] < -limits[i] ? -limits[i] : values[i];
}
