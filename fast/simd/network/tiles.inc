/* Defines KERNEL_SET for vectors of VECTOR_BYTES. Each product keeps BLOCK_ROWS rows of sums in registers. */
#include <immintrin.h>

#include "simd/network/adamw.inc"

typedef float floats __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t masks __attribute__((vector_size(VECTOR_BYTES)));

enum { PARTS = LANES * sizeof(float) / VECTOR_BYTES, BLOCK = BLOCK_ROWS * PARTS };

#define INLINE static inline __attribute__((always_inline))
#define EACH(i, count) _Pragma("GCC unroll 16") for (size_t i = 0; (i) < (count); (i)++)

/* sums[r] += factors[r * stride] row */
INLINE void add_outer(floats *sums, const float *factors, size_t stride, const float *row)
{
    EACH(j, BLOCK) sums[j] += factors[j / PARTS * stride] * ((const floats *)row)[j % PARTS];
}

INLINE floats where_positive(floats test, floats value)
{
    return (floats)((test > 0) & (masks)value);
}

INLINE void forward_block(const layer_slabs *layer, const float *weights, const float *below, floats *above)
{
    const float *biases = weights + panel_floats(layer->inputs) - LANES;
    floats sums[BLOCK];
    EACH(j, BLOCK) sums[j] = (floats){0} + biases[j / PARTS];
    for (size_t i = 0; i < layer->inputs * LANES; i += LANES) {
        __builtin_prefetch(weights + i + 2 * TILE);
        add_outer(sums, weights + i, 1, below + i);
    }
    if (layer->rectifies)
        EACH(j, BLOCK) sums[j] = where_positive(sums[j], sums[j]);
    EACH(j, BLOCK) above[j] = sums[j];
}

static void forward(const layer_slabs *layer)
{
    for (size_t o = 0; o < layer->outputs; o += BLOCK_ROWS) {
        const float *weights = layer->panels + o / LANES * panel_floats(layer->inputs) + o % LANES;
        for (size_t at = 0; at < layer->slabs * layer->step; at += layer->step)
            forward_block(layer, weights, layer->below + at, (floats *)(layer->above + at + o * LANES));
    }
}

INLINE void backward_block(const layer_slabs *layer, size_t slab, size_t row)
{
    size_t size = panel_floats(layer->inputs), at = slab * layer->step + row * LANES;
    const float *weights = layer->panels + row * LANES, *above = layer->from_above + slab * layer->step;
    floats sums[BLOCK] = {{0}};
    for (size_t o = 0; o < layer->outputs; o += LANES, weights += size) {
        size_t count = layer->outputs - o < LANES ? layer->outputs - o : LANES;
#pragma GCC unroll 1
        for (size_t k = 0; k < count; k++) {
            __builtin_prefetch(weights + size + k % BLOCK_ROWS * LANES);
            add_outer(sums, weights + k, LANES, above + (o + k) * LANES);
        }
    }
    if (layer->follows_relu)
        EACH(j, BLOCK) sums[j] = where_positive(((const floats *)(layer->below + at))[j], sums[j]);
    EACH(j, BLOCK)((floats *)(layer->to_below + at))[j] = sums[j];
}

static void backward(const layer_slabs *layer)
{
    for (size_t row = 0; row < tiles_for(layer->inputs) * LANES; row += BLOCK_ROWS)
        for (size_t slab = 0; slab < layer->slabs; slab++)
            backward_block(layer, slab, row);
}

static void transpose_tiles(float *tiles, size_t count)
{
    for (float *tile = tiles; tile < tiles + count * TILE; tile += TILE) {
        __m128 from[LANES][LANES / 4];
        memcpy(from, tile, sizeof from);
        for (size_t i = 0; i < LANES; i += 4)
            for (size_t j = 0; j < LANES / 4; j++) {
                __m128 rows[4] = {from[i][j], from[i + 1][j], from[i + 2][j], from[i + 3][j]};
                _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
                EACH(k, 4) _mm_store_ps(tile + (4 * j + k) * LANES + i, rows[k]);
            }
    }
}

INLINE void gradient_block(const layer_slabs *layer, const float *above, size_t row,
                           const adamw_state *to_prefetch, floats *result)
{
    const float *below = layer->below + row * LANES;
    const float *means = to_prefetch->means + row * LANES, *squares = to_prefetch->squares + row * LANES;
    const float *early = means, *values = to_prefetch->values + row * LANES;
    floats sums[BLOCK] = {{0}};
    for (size_t s = 0; s < layer->slabs; s++, below += layer->step, above += layer->step) {
#pragma GCC unroll 1
        for (size_t k = 0; k < LANES; k++) {
            __builtin_prefetch(early + k % BLOCK_ROWS * LANES, 1, 2);
            add_outer(sums, below + k, LANES, above + k * LANES);
        }
        early = s == 0 ? squares : values;
    }
    EACH(j, BLOCK) result[j] = sums[j];
}

static void gradient(const layer_slabs *layer, size_t panel, const adamw_state *to_prefetch, float *result)
{
    size_t rows = tiles_for(layer->inputs) * LANES;
    const float *above = layer->from_above + panel * TILE;
    for (size_t row = 0; row < rows; row += BLOCK_ROWS)
        gradient_block(layer, above, row, to_prefetch, (floats *)(result + row * LANES));
    floats biases[PARTS] = {{0}};
    for (size_t s = 0; s < layer->slabs; s++)
        EACH(j, LANES * PARTS) biases[j % PARTS] += ((const floats *)(above + s * layer->step))[j];
    memcpy(result + rows * LANES, biases, sizeof biases);
}

#include "simd/network/rows.inc"

const network_kernels KERNEL_SET = {forward,  backward, transpose_tiles, gradient,  adamw,
                                    add_rows, dot_rows, add_matrix,      dot_matrix};
