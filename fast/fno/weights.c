#include "fno/weights.h"
#include "simd/kernels.h"
#include "support/buffer.h"
#include <stdlib.h>
#include <string.h>

size_t fast_fno_mode_count(const fast_fno_shape *shape)
{
    size_t box = 1;
    for (int a = 0; a < shape->axes; a++)
        box = size_product(box, 2 * (size_t)shape->modes[a] + 1);
    return box / 2 + 1;
}

static size_t layers_with(const fast_fno_shape *shape, fno_role role)
{
    return role < BLOCK_INNER ? 1 : shape->depth;
}

static fno_block block_for(const fast_fno_shape *shape, fno_role role)
{
    size_t width = shape->width;
    size_t inputs = role == BLOCK_LIFT ? shape->features : role == BLOCK_READOUT ? 2 * width : width;
    size_t columns = role == BLOCK_HIDDEN ? 2 * width : role == BLOCK_READOUT ? shape->outputs : width;
    size_t rows = inputs + (role != BLOCK_SPECTRAL);
    return (fno_block){.count = role == BLOCK_SPECTRAL ? size_product(2, fast_fno_mode_count(shape)) : 1,
                       .rows = rows,
                       .columns = columns,
                       .height = round_up(rows, STRIP),
                       .stride = round_up(columns, STRIP)};
}

size_t fast_fno_floats(const fast_fno_shape *shape)
{
    size_t total = 0;
    for (fno_role role = 0; role <= BLOCK_SPECTRAL; role++) {
        fno_block block = block_for(shape, role);
        size_t matrices = size_product(layers_with(shape, role), block.count);
        if (__builtin_add_overflow(total, size_product(matrices, block.height * block.stride), &total))
            return SIZE_MAX;
    }
    return total;
}

fast_status fast_fno_create(const fast_fno_shape *shape, bool for_training, fast_fno *network)
{
    *network = (fast_fno){.shape = *shape,
                          .kernels = kernels_chosen()->fno,
                          .stride = round_up(shape->width, STRIP),
                          .modes = fast_fno_mode_count(shape),
                          .count = fast_fno_floats(shape)};
    network->blocks = buffer_create(BLOCK_INNER + 4 * shape->depth, sizeof *network->blocks);
    network->values = buffer_zeroed(network->count, sizeof(float));
    network->transposes = for_training ? buffer_zeroed(network->count, sizeof(float)) : NULL;
    if (!network->blocks || !network->values || (for_training && !network->transposes))
        return FAST_NO_MEMORY;
    size_t offset = 0;
    for (fno_role role = 0; role <= BLOCK_SPECTRAL; role++)
        for (size_t layer = 0; layer < layers_with(shape, role); layer++) {
            fno_block block = block_for(shape, role);
            block.offset = offset;
            network->blocks[network->block_count++] = block;
            offset += block.count * block.height * block.stride;
        }
    network->pointwise_count = fno_block_of(network, BLOCK_SPECTRAL, 0)->offset;
    return FAST_OK;
}

void fast_fno_release(fast_fno *network)
{
    free(network->blocks);
    free(network->values);
    free(network->transposes);
}

/* Row i, counting through all the matrices of a role. */
static float *padded_row(const fast_fno *network, const fno_block *first, size_t i)
{
    return network->values + first->offset +
           (i / first->rows * first->height + i % first->rows) * first->stride;
}

void fast_fno_set(fast_fno *network, fno_role role, const float *matrices)
{
    const fno_block *first = fno_block_of(network, role, 0);
    for (size_t i = 0; i < layers_with(&network->shape, role) * first->count * first->rows; i++)
        memcpy(padded_row(network, first, i), matrices + i * first->columns, first->columns * sizeof(float));
}

void fast_fno_get(const fast_fno *network, fno_role role, float *matrices)
{
    const fno_block *first = fno_block_of(network, role, 0);
    for (size_t i = 0; i < layers_with(&network->shape, role) * first->count * first->rows; i++)
        memcpy(matrices + i * first->columns, padded_row(network, first, i), first->columns * sizeof(float));
}

void fno_update_transpose(const fast_fno *network, const fno_block *block, size_t at)
{
    network->kernels->transpose(block->height, block->stride, network->values + at, network->transposes + at);
}

void fno_update_transposes(const fast_fno *network, const fno_block *block)
{
    for (size_t i = 0, at = block->offset; i < block->count; i++, at += block->height * block->stride)
        fno_update_transpose(network, block, at);
}

fast_status fast_fno_add_transposes(fast_fno *network)
{
    network->transposes = buffer_create(network->count, sizeof(float));
    if (!network->transposes)
        return FAST_NO_MEMORY;
    for (size_t b = 0; b < network->block_count; b++)
        fno_update_transposes(network, &network->blocks[b]);
    return FAST_OK;
}
