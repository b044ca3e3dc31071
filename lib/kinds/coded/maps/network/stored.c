#include "kinds/coded/maps/network/stored.h"
#include "fast/support/buffer.h"
#include "model/stored_options.h"
#include "support/memory.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const mean_names[] = {"network_input_mean", "network_output_mean"};
static const char *const scale_names[] = {"network_input_scale", "network_output_scale"};

typedef struct {
    char weights[32], biases[32];
    size_t weight_extents[3], bias_extents[2], weight_count;
} layer_arrays;

static layer_arrays arrays_of(const fast_network_shape *shape, size_t layer)
{
    size_t inputs = shape->sizes[layer], outputs = shape->sizes[layer + 1];
    layer_arrays arrays = {.weight_extents = {shape->members, inputs, outputs},
                           .bias_extents = {shape->members, outputs},
                           .weight_count = shape->members * inputs * outputs};
    snprintf(arrays.weights, sizeof arrays.weights, "weights_%zu", layer);
    snprintf(arrays.biases, sizeof arrays.biases, "biases_%zu", layer);
    return arrays;
}

opl_status network_add_arrays(opl_model *model, const network_examples *examples,
                              const fast_network_shape *shape, fast_network *network)
{
    for (int s = 0; s < 2; s++) {
        const code_scaling *scaling = &examples->sides[s];
        TRY(model_store_doubles(model, mean_names[s], scaling->mean, scaling->size));
        TRY(model_store_doubles(model, scale_names[s], scaling->scale, scaling->size));
    }
    network->shape = *shape;
    for (size_t l = 0; l < shape->layers; l++) {
        layer_arrays arrays = arrays_of(shape, l);
        network->weights[l] = model_add_array(model, arrays.weights, OPL_FLOAT32, 3, arrays.weight_extents);
        network->biases[l] = model_add_array(model, arrays.biases, OPL_FLOAT32, 2, arrays.bias_extents);
        if (!network->weights[l] || !network->biases[l])
            return OPL_ERROR_MEMORY;
    }
    return OPL_OK;
}

static opl_status read_settings(const opl_model *model, bool per_output, bound_network *bound)
{
    opl_network_options network;
    if (!options_restore(model, "depth width index_dim clip", NULL, &network) ||
        !network_shape_of(per_output, &network, bound->sizes[SIDE_INPUT], bound->sizes[SIDE_OUTPUT],
                          &bound->network.shape))
        return failure(OPL_ERROR_FORMAT,
                       "the network's depth, width, index_dim or clip is missing or out of range");
    bound->clip = network.clip;
    return OPL_OK;
}

static opl_status read_scalings(const opl_model *model, bound_network *bound)
{
    for (int s = 0; s < 2; s++) {
        const void *mean, *scale;
        TRY(model_require_array(model, mean_names[s], OPL_FLOAT64, 1, &bound->sizes[s], &mean));
        TRY(model_require_array(model, scale_names[s], OPL_FLOAT64, 1, &bound->sizes[s], &scale));
        bound->means[s] = mean;
        bound->scales[s] = scale;
    }
    for (size_t k = 0; k < bound->sizes[SIDE_INPUT]; k++)
        if (bound->scales[SIDE_INPUT][k] <= 0)
            return failure(OPL_ERROR_FORMAT, "the %s is not positive", scale_names[SIDE_INPUT]);
    return OPL_OK;
}

/* The weights are copied to the start of a cache line, so that no vector load spans two. */
static opl_status read_parameters(const opl_model *model, bound_network *bound)
{
    fast_network *network = &bound->network;
    const void *weights[FAST_MAX_LAYERS], *biases;
    size_t starts[FAST_MAX_LAYERS + 1] = {0}, layers = network->shape.layers;
    for (size_t l = 0; l < layers; l++) {
        layer_arrays arrays = arrays_of(&network->shape, l);
        TRY(model_require_array(model, arrays.weights, OPL_FLOAT32, 3, arrays.weight_extents, &weights[l]));
        TRY(model_require_array(model, arrays.biases, OPL_FLOAT32, 2, arrays.bias_extents, &biases));
        network->biases[l] = (float *)biases;
        starts[l + 1] = starts[l] + padded_count(arrays.weight_count, sizeof(float));
    }
    bound->aligned = buffer_create(starts[layers], sizeof(float));
    if (!bound->aligned)
        return out_of_memory();
    for (size_t l = 0; l < layers; l++)
        network->weights[l] = memcpy(bound->aligned + starts[l], weights[l],
                                     arrays_of(&network->shape, l).weight_count * sizeof(float));
    return OPL_OK;
}

opl_status network_bind(bool per_output, const opl_model *model, const code_shape shapes[2], void **state)
{
    bound_network *bound;
    ALLOCATE(bound, 1);
    *state = bound;
    for (int s = 0; s < 2; s++)
        bound->sizes[s] = shapes[s].size;
    TRY(read_settings(model, per_output, bound));
    TRY(read_scalings(model, bound));
    return read_parameters(model, bound);
}

void network_release(void *state)
{
    if (state)
        free(((bound_network *)state)->aligned);
    free(state);
}
