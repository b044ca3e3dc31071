/* AdamW's step, which a compiler vectorises well by itself. */
#include <string.h>

/* A true root and a division would take longer than the rest of the step. Halving the exponent gives a y with x y^2
 * between 3/4 and 27/32. There, this quadratic in x y^2 is within 2e-5 of the factor that takes y to 1 / sqrt(x). */
static const float CORRECTION[] = {2.1021270F, -1.7603556F, 0.6627938F};

static inline float rough_inverse_root(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits = 0x5f200000 - (bits >> 1);
    memcpy(&x, &bits, sizeof x);
    return x;
}

static void adamw(size_t count, const float *gradient, const adamw_step *step, const adamw_state *state)
{
    const adamw_step s = *step;
    const float c0 = s.rate * CORRECTION[0], c1 = s.rate * CORRECTION[1], c2 = s.rate * CORRECTION[2];
    float *values = state->values, *means = state->means, *squares = state->squares, *limits = state->limits;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        float g = gradient[i];
        float mean = means[i] = s.mean_memory * means[i] + g;
        float square = squares[i] = s.square_memory * squares[i] + (g * g + s.floor);
        float y = rough_inverse_root(square), e = square * y * y;
        values[i] = s.shrink * values[i] - mean * y * (c0 + e * (c1 + e * c2));
    }
    if (!limits)
        return;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        values[i] = values[i] > limits[i] ? limits[i] : values[i] < -limits[i] ? -limits[i] : values[i];
}
