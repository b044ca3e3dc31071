#include "nn/network.h"
#include "simd/kernels.h"
#include "simd/network/kernels.h"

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

void fast_network_apply(const fast_network *network, const double *input, double *output, void *scratch)
{
    const fast_network_shape *shape = &network->shape;
    const network_kernels *kernels = kernels_chosen()->network;
    size_t widest = fast_network_widest(shape);
    double *hidden = scratch, *values = hidden + widest;
    const float **rows = (const float **)(values + widest);
    for (size_t m = 0; m < shape->members; m++)
        for (size_t l = 0; l < shape->layers; l++) {
            size_t inputs = shape->sizes[l], outputs = shape->sizes[l + 1];
            size_t live = list_live(l ? hidden : input, inputs, l && fast_layer_rectifies(shape, l - 1),
                                    network->weights[l] + m * inputs * outputs, outputs, values, rows);
            double *sums = l + 1 < shape->layers ? hidden : output + m * outputs;
            for (size_t o = 0; o < outputs; o++)
                sums[o] = network->biases[l][m * outputs + o];
            kernels->add_rows(live, rows, values, outputs, sums);
        }
}
