/* ReLU networks side by side, the *members*, which read the same input and whose outputs are concatenated. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { FAST_MAX_LAYERS = 66 };

typedef struct {
    size_t members, layers;
    size_t sizes[FAST_MAX_LAYERS + 1]; /* of one member: layer l takes sizes[l] values to sizes[l + 1] */
    bool linear_first;                 /* no ReLU follows the first layer; none ever follows the last */
} fast_network_shape;

typedef struct {
    fast_network_shape shape;
    float *weights[FAST_MAX_LAYERS]; /* [member][input][output] */
    float *biases[FAST_MAX_LAYERS];  /* [member][output] */
} fast_network;

static inline bool fast_layer_rectifies(const fast_network_shape *shape, size_t layer)
{
    return layer + 1 < shape->layers && !(layer == 0 && shape->linear_first);
}

size_t fast_network_widest(const fast_network_shape *shape);
size_t fast_network_scratch_bytes(const fast_network_shape *shape);

/* One sample, summed in doubles. */
void fast_network_apply(const fast_network *network, const double *input, double *output, void *scratch);

/* For one sample, from the derivatives of a number by the outputs to those by the inputs. `ranges` is NULL, or has
 * two ends for each output, beyond which it is clipped and so has no effect. A ReLU's slope at 0 is taken as 0. */
void fast_network_gradient(const fast_network *network, const double *input, const double *ranges,
                           const double *by_output, double *by_input, void *scratch);
size_t fast_network_gradient_bytes(const fast_network_shape *shape);
