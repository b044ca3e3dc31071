#include "fno/soap.h"
#include "linalg/factors.h"
#include "support/buffer.h"
#include <math.h>
#include <stdlib.h>

enum { STEPS_PER_RENEWAL = 10, STEPS_PER_OBSERVATION = 2 };
/* The share of each running average that a new gradient takes. */
static const double MEAN_SHARE = 0.05, SQUARE_SHARE = 0.03, FACTOR_SHARE = 0.05;
static const double LEAST_SQUARE = 1e-18;

/* The rows' side of a block, or the columns'. Each array is `padded` x `padded`. */
typedef struct {
    size_t size, padded;
    float *factor;
    float *basis, *inverse; /* with a vector in each row, and in each column */
} block_side;

static void sides_of(const soap *optimiser, size_t index, block_side sides[2])
{
    const fno_block *block = &optimiser->network->blocks[index];
    float *at = optimiser->state + optimiser->side_starts[index];
    for (int s = 0; s < 2; s++) {
        size_t padded = s ? block->stride : block->height, square = padded * padded;
        sides[s] = (block_side){s ? block->columns : block->rows, padded, at, at + square, at + 2 * square};
        at += 3 * square;
    }
}

fast_status soap_create(fast_fno *network, soap *optimiser)
{
    *optimiser = (soap){.network = network, .state_count = 2 * network->count};
    optimiser->side_starts = buffer_create(network->block_count, sizeof(size_t));
    if (!optimiser->side_starts)
        return FAST_NO_MEMORY;
    for (size_t b = 0; b < network->block_count; b++) {
        const fno_block *block = &network->blocks[b];
        optimiser->side_starts[b] = optimiser->state_count;
        optimiser->state_count += 3 * (block->height * block->height + block->stride * block->stride);
        size_t longer = size_max(block->height, block->stride);
        optimiser->work_floats = size_max(optimiser->work_floats, longer * longer);
    }
    optimiser->state = buffer_zeroed(optimiser->state_count, sizeof(float));
    return optimiser->state ? FAST_OK : FAST_NO_MEMORY;
}

void soap_release(soap *optimiser)
{
    free(optimiser->state);
    free(optimiser->side_starts);
}

bool soap_renews_at(size_t step)
{
    return step % STEPS_PER_RENEWAL == 0;
}

void soap_observe(const soap *optimiser, size_t index, size_t step, const float *gradient, float *work)
{
    if (step % STEPS_PER_OBSERVATION != 0)
        return;
    const fno_block *block = &optimiser->network->blocks[index];
    const fno_kernels *kernels = optimiser->network->kernels;
    size_t height = block->height, stride = block->stride;
    block_side sides[2];
    sides_of(optimiser, index, sides);
    for (int s = 0; s < 2; s++)
        for (size_t i = 0; i < sides[s].size * sides[s].padded; i++)
            sides[s].factor[i] *= (float)(1 - FACTOR_SHARE);
    for (size_t m = 0; m < block->count; m++) {
        const float *g = gradient + block->offset + m * height * stride;
        kernels->transpose(height, stride, g, work);
        kernels->multiply(&(fno_product){block->rows, block->columns, height, g, stride, 1, work, height,
                                         sides[0].factor, height, sides[0].factor, NULL});
        kernels->multiply(&(fno_product){block->columns, block->rows, stride, g, 1, stride, g, stride,
                                         sides[1].factor, stride, sides[1].factor, NULL});
    }
}

/* to = start + left from right, for one of the block's matrices */
static void rotate(const soap *optimiser, const fno_block *block, const float *left, const float *right,
                   const float *from, const float *start, float *to, float *work)
{
    const fno_kernels *kernels = optimiser->network->kernels;
    size_t stride = block->stride;
    kernels->multiply(&(fno_product){block->rows, block->columns, stride, from, stride, 1, right, stride,
                                     work, stride, NULL, NULL});
    kernels->multiply(&(fno_product){block->rows, block->rows, stride, left, block->height, 1, work, stride,
                                     to, stride, start, NULL});
}

void soap_step(const soap *optimiser, size_t index, size_t step, double rate, double decay, float *gradient,
               float *work)
{
    const fast_fno *network = optimiser->network;
    const fno_block *block = &network->blocks[index];
    block_side sides[2];
    sides_of(optimiser, index, sides);
    double steps = (double)step + 1,
           unbiased = sqrt(1 - pow(1 - SQUARE_SHARE, steps)) / (1 - pow(1 - MEAN_SHARE, steps));
    adam_step adam = {(float)MEAN_SHARE, (float)SQUARE_SHARE, (float)LEAST_SQUARE, (float)(rate * unbiased)};
    float shrink = block->offset < network->pointwise_count ? 1 : (float)(1 - rate * decay);
    size_t used = block->rows * block->stride;
    for (size_t m = 0, at = block->offset; m < block->count; m++, at += block->height * block->stride) {
        float *g = gradient + at, *weights = network->values + at;
        rotate(optimiser, block, sides[0].basis, sides[1].inverse, g, NULL, g, work);
        network->kernels->adam(used, &adam, g, optimiser->state + at, optimiser->state + network->count + at);
        for (size_t i = 0; shrink < 1 && i < used; i++)
            weights[i] *= shrink;
        rotate(optimiser, block, sides[0].inverse, sides[1].basis, g, weights, weights, work);
        fno_update_transpose(network, block, at); /* while the matrix is in the cache */
    }
}

/* The first basis is exact, and later ones take one step of the power method. */
static fast_status renew_side(const fno_kernels *kernels, const block_side *side, bool first, float *work)
{
    size_t size = side->size, padded = side->padded;
    double *rows = buffer_create(size + 1, size * sizeof *rows);
    if (!rows)
        return FAST_NO_MEMORY;
    if (!first)
        kernels->multiply(&(fno_product){size, size, padded, side->basis, padded, 1, side->factor, padded,
                                         work, padded, NULL, NULL});
    const float *source = first ? side->factor : work;
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            rows[i * size + j] = source[i * padded + j];
    fast_status status =
        first ? fast_eigenvectors(size, rows, rows + size * size) : fast_orthonormal_rows(size, size, rows);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            side->basis[i * padded + j] = (float)rows[i * size + j];
    kernels->transpose(padded, padded, side->basis, side->inverse);
    free(rows);
    return status;
}

static void rotate_means(const soap *optimiser, const fno_block *block, const float *left, const float *right,
                         float *work)
{
    float *means = optimiser->state + block->offset;
    for (size_t m = 0; m < block->count; m++, means += block->height * block->stride)
        rotate(optimiser, block, left, right, means, NULL, means, work);
}

fast_status soap_renew_bases(const soap *optimiser, size_t step, float *work)
{
    const fast_fno *network = optimiser->network;
    for (size_t b = 0; b < network->block_count; b++) {
        block_side sides[2];
        sides_of(optimiser, b, sides);
        rotate_means(optimiser, &network->blocks[b], sides[0].inverse, sides[1].basis, work);
        for (int s = 0; s < 2; s++) {
            fast_status status = renew_side(network->kernels, &sides[s], step == 0, work);
            if (status != FAST_OK)
                return status;
        }
        rotate_means(optimiser, &network->blocks[b], sides[0].basis, sides[1].inverse, work);
    }
    return FAST_OK;
}
