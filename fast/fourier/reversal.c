#include "fourier/reversal.h"
#include "support/buffer.h"
#include <stdlib.h>

bool is_column_major(const fast_grid *grid, const fast_fields *fields)
{
    int last = grid->axes - 1;
    /* Not a sample out of several that interleave: the others would come as row-major copies, and round differently. */
    bool adjacent = fields->strides[0] == 1 || (grid->channels > 1 && fields->channel_stride == 1);
    return adjacent && grid->extents[0] > 1 && grid->extents[last] > 1 &&
           labs(fields->strides[0]) < labs(fields->strides[last]);
}

fast_fields reversed_fields(const fast_grid *grid, const fast_fields *fields)
{
    fast_fields reversed = *fields;
    for (int a = 0; a < grid->axes; a++)
        reversed.strides[a] = fields->strides[grid->axes - 1 - a];
    return reversed;
}

/* Copies numbers[H][width] into the order that moments.h gives the modes of the reversed axes. */
static void reverse_modes(const predictor_recipe *recipe, size_t half, size_t width,
                          const double complex *numbers, double complex *reversed)
{
    for (size_t h = 0; h < half; h++) {
        /* The digits of a place in the box, read backwards, are the place in the other box. */
        size_t rest = half - 1 + h, place = 0;
        for (int a = 0; a < recipe->input.axes; a++) {
            size_t side = 2 * (size_t)recipe->modes[a] + 1;
            place = place * side + rest % side;
            rest /= side;
        }
        bool mirrored = place < half - 1;
        const double complex *mode = numbers + (mirrored ? half - 1 - place : place - (half - 1)) * width;
        for (size_t i = 0; i < width; i++)
            reversed[h * width + i] = mirrored ? conj(mode[i]) : mode[i];
    }
}

void *reverse_recipe(const predictor_recipe *recipe, size_t half, predictor_recipe *reversed)
{
    size_t p = (size_t)recipe->input.channels, q = (size_t)recipe->output.channels;
    double complex *multiplier = buffer_create(half * q * (p + 1), sizeof *multiplier);
    if (!multiplier)
        return NULL;
    double complex *bias = recipe->bias ? multiplier + half * q * p : NULL;
    reverse_modes(recipe, half, q * p, recipe->multiplier, multiplier);
    if (bias)
        reverse_modes(recipe, half, q, recipe->bias, bias);
    *reversed = *recipe;
    reversed->multiplier = multiplier;
    reversed->bias = bias;
    for (int a = 0, b = recipe->input.axes - 1; b >= 0; a++, b--) {
        reversed->modes[a] = recipe->modes[b];
        reversed->input.extents[a] = recipe->input.extents[b];
        reversed->input.offsets[a] = recipe->input.offsets[b];
        reversed->output.extents[a] = recipe->output.extents[b];
        reversed->output.offsets[a] = recipe->output.offsets[b];
    }
    return multiplier;
}
