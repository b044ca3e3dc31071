#include "nn/network.h"
#include "simd/kernels.h"
#include "simd/network/kernels.h"
#include <string.h>

size_t fast_network_widest(const fast_network_shape *shape)
{
    size_t widest = 0;
    for (size_t l = 0; l <= shape->layers; l++)
        widest = shape->sizes[l] > widest ? shape->sizes[l] : widest;
    return widest;
}

size_t fast_network_scratch_bytes(const fast_network_shape *shape)
{
    return fast_network_widest(shape) * (2 * sizeof(double) + sizeof(float *));
}

/* Lists the units that are on, with their rows of weights. After a ReLU most are off, and cost nothing. */
static size_t list_live(const double *units, size_t count, bool rectified, const float *weights,
                        size_t length, double *values, const float **rows)
{
    size_t live = 0;
    for (size_t i = 0; i < count; i++) {
        values[live] = units[i];
        rows[live] = weights + i * length;
        live += !(rectified & (units[i] <= 0));
    }
    return live;
}

/* One member, and room for a list of its live units. */
typedef struct {
    const fast_network *network;
    const network_kernels *kernels;
    size_t member;
    double *values;
    const float **rows;
} member_pass;

static member_pass pass_in(const fast_network *network, size_t widest, double *room)
{
    return (member_pass){network, kernels_chosen()->network, 0, room, (const float **)(room + widest)};
}

static bool follows_relu(const fast_network_shape *shape, size_t layer)
{
    return layer > 0 && fast_layer_rectifies(shape, layer - 1);
}

static inline size_t list_layer(const member_pass *pass, size_t l, const double *units)
{
    const fast_network_shape *shape = &pass->network->shape;
    size_t inputs = shape->sizes[l], outputs = shape->sizes[l + 1];
    return list_live(units, inputs, follows_relu(shape, l),
                     pass->network->weights[l] + pass->member * inputs * outputs, outputs, pass->values,
                     pass->rows);
}

/* The units are taken before their ReLU, and the sums may take their place. */
static inline void layer_forward(const member_pass *pass, size_t l, const double *units, double *sums)
{
    size_t live = list_layer(pass, l, units), outputs = pass->network->shape.sizes[l + 1];
    for (size_t o = 0; o < outputs; o++)
        sums[o] = pass->network->biases[l][pass->member * outputs + o];
    pass->kernels->add_rows(live, pass->rows, pass->values, outputs, sums);
}

void fast_network_apply(const fast_network *network, const double *input, double *output, void *scratch)
{
    const fast_network_shape *shape = &network->shape;
    size_t widest = fast_network_widest(shape);
    double *hidden = scratch;
    for (member_pass pass = pass_in(network, widest, hidden + widest); pass.member < shape->members;
         pass.member++)
        for (size_t l = 0; l < shape->layers; l++)
            layer_forward(&pass, l, l ? hidden : input,
                          l + 1 < shape->layers ? hidden : output + pass.member * shape->sizes[l + 1]);
}

/* Replaces a layer's inputs by the derivatives by them. */
static void layer_backward(const member_pass *pass, size_t l, const double *by_sums, double *units)
{
    const fast_network_shape *shape = &pass->network->shape;
    bool rectified = follows_relu(shape, l);
    pass->kernels->dot_rows(list_layer(pass, l, units), pass->rows, by_sums, shape->sizes[l + 1],
                            rectified ? pass->values : units);
    for (size_t i = 0, live = 0; rectified && i < shape->sizes[l]; i++) {
        bool is_on = !(units[i] <= 0);
        units[i] = is_on * pass->values[live];
        live += is_on;
    }
}

size_t fast_network_gradient_bytes(const fast_network_shape *shape)
{
    return fast_network_scratch_bytes(shape) + shape->layers * fast_network_widest(shape) * sizeof(double);
}

void fast_network_gradient(const fast_network *network, const double *input, const double *ranges,
                           const double *by_output, double *by_input, void *scratch)
{
    const fast_network_shape *shape = &network->shape;
    size_t widest = fast_network_widest(shape), layers = shape->layers, each = shape->sizes[layers];
    /* [layer][widest]: each one's inputs, then the outputs, which only clipping needs. */
    double *units = scratch, *last = units + layers * widest;
    memset(by_input, 0, shape->sizes[0] * sizeof *by_input);
    for (member_pass pass = pass_in(network, widest, last + widest); pass.member < shape->members;
         pass.member++) {
        memcpy(units, input, shape->sizes[0] * sizeof *units);
        for (size_t l = 0; l < layers - !ranges; l++)
            layer_forward(&pass, l, units + l * widest, units + (l + 1) * widest);
        for (size_t o = 0, k = pass.member * each; o < each; o++, k++)
            last[o] = ranges && (last[o] < ranges[2 * k] || last[o] > ranges[2 * k + 1]) ? 0 : by_output[k];
        for (size_t l = layers; l-- > 0;)
            layer_backward(&pass, l, units + (l + 1) * widest, units + l * widest);
#pragma omp simd
        for (size_t i = 0; i < shape->sizes[0]; i++)
            by_input[i] += units[i];
    }
}
