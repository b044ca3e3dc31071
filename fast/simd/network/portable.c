/* For any processor: the products are BLAS's. */
#include "simd/network/kernels.h"
#include <cblas.h>

#include "simd/network/adamw.inc"

static void forward(const layer_slabs *layer)
{
    size_t size = panel_floats(layer->inputs);
    for (size_t p = 0; p < tiles_for(layer->outputs); p++)
        for (size_t s = 0; s < layer->slabs; s++) {
            const float *panel = layer->panels + p * size, *biases = panel + size - LANES;
            float *tile = layer->above + s * layer->step + p * TILE;
            cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, LANES, LANES, (int)layer->inputs, 1, panel,
                        LANES, layer->below + s * layer->step, LANES, 0, tile, LANES);
            for (size_t i = 0; i < TILE; i++) {
                float sum = tile[i] + biases[i / LANES];
                tile[i] = layer->rectifies && sum < 0 ? 0 : sum;
            }
        }
}

static void backward(const layer_slabs *layer)
{
    size_t rows = tiles_for(layer->inputs) * LANES;
    for (size_t s = 0; s < layer->slabs; s++) {
        float *result = layer->to_below + s * layer->step;
        for (size_t p = 0; p < tiles_for(layer->outputs); p++)
            cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)rows, LANES, LANES, 1,
                        layer->panels + p * panel_floats(layer->inputs), LANES,
                        layer->from_above + s * layer->step + p * TILE, LANES, p > 0, result, LANES);
        for (size_t i = 0; layer->follows_relu && i < rows * LANES; i++)
            result[i] = layer->below[s * layer->step + i] > 0 ? result[i] : 0;
    }
}

static void transpose_tiles(float *tiles, size_t count)
{
    for (float *tile = tiles; tile < tiles + count * TILE; tile += TILE)
        for (size_t i = 0; i < LANES; i++)
            for (size_t j = 0; j < i; j++) {
                float held = tile[i * LANES + j];
                tile[i * LANES + j] = tile[j * LANES + i];
                tile[j * LANES + i] = held;
            }
}

static void gradient(const layer_slabs *layer, size_t panel, const adamw_state *to_prefetch, float *result)
{
    (void)to_prefetch;
    size_t rows = tiles_for(layer->inputs) * LANES;
    memset(result, 0, panel_floats(layer->inputs) * sizeof *result);
    for (size_t s = 0; s < layer->slabs; s++) {
        const float *tile = layer->from_above + s * layer->step + panel * TILE;
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)rows, LANES, LANES, 1,
                    layer->below + s * layer->step, LANES, tile, LANES, 1, result, LANES);
        for (size_t i = 0; i < TILE; i++)
            result[rows * LANES + i % LANES] += tile[i];
    }
}

static void add_rows(size_t count, const float *const *rows, const double *values, size_t length,
                     double *sums)
{
    for (size_t k = 0; k < count; k++) {
#pragma omp simd
        for (size_t o = 0; o < length; o++)
            sums[o] += values[k] * rows[k][o];
    }
}

static void dot_rows(size_t count, const float *const *rows, const double *values, size_t length,
                     double *sums)
{
    for (size_t k = 0; k < count; k++) {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t o = 0; o < length; o++)
            sum += rows[k][o] * values[o];
        sums[k] = sum;
    }
}

const network_kernels network_kernels_portable = {forward, backward, transpose_tiles, gradient,
                                                  adamw,   add_rows, dot_rows,        .calls_blas = true};
