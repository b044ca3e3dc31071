/* Applying a stored network, by the fast kernels and by the reference. */
#include "kinds/coded/maps/network/stored.h"
#include "ref/network.h"
#include <float.h>
#include <math.h>

static size_t units_of(const fast_network_shape *shape)
{
    size_t units = 0;
    for (size_t l = 0; l <= shape->layers; l++)
        units += shape->sizes[l];
    return units;
}

size_t network_scratch_bytes(const void *state, size_t rows)
{
    (void)rows;
    const fast_network_shape *shape = &((const bound_network *)state)->network.shape;
    return size_max(fast_network_scratch_bytes(shape) + shape->sizes[0] * sizeof(double),
                    2 * units_of(shape) * sizeof(double));
}

static void scale_input(const bound_network *bound, const double *code, double *scaled)
{
    const double *means = bound->means[SIDE_INPUT], *scales = bound->scales[SIDE_INPUT];
#pragma omp simd
    for (size_t k = 0; k < bound->sizes[SIDE_INPUT]; k++)
        scaled[k] = (code[k] - means[k]) / scales[k];
}

void network_apply(const void *state, size_t rows, const double *inputs, double *outputs, void *work)
{
    const bound_network *bound = state;
    const double *const *means = bound->means, *const *scales = bound->scales;
    double *scaled = (double *)((char *)work + fast_network_scratch_bytes(&bound->network.shape)),
           clip = bound->clip;
    for (size_t r = 0; r < rows;
         r++, inputs += bound->sizes[SIDE_INPUT], outputs += bound->sizes[SIDE_OUTPUT]) {
        scale_input(bound, inputs, scaled);
        fast_network_apply(&bound->network, scaled, outputs, work);
#pragma omp simd
        for (size_t k = 0; k < bound->sizes[SIDE_OUTPUT]; k++) {
            double code = means[SIDE_OUTPUT][k] + scales[SIDE_OUTPUT][k] * outputs[k];
            outputs[k] = code < -clip ? -clip : code > clip ? clip : code;
        }
    }
}

size_t network_gradient_bytes(const void *state, size_t rows)
{
    (void)rows;
    const bound_network *bound = state;
    return fast_network_gradient_bytes(&bound->network.shape) +
           (bound->sizes[SIDE_INPUT] + 3 * bound->sizes[SIDE_OUTPUT]) * sizeof(double);
}

/* The network's outputs at which the code is clipped; NULL if it never is. */
static const double *clipping_ranges(const bound_network *bound, double *ranges)
{
    if (isinf(bound->clip))
        return NULL;
    for (size_t k = 0; k < bound->sizes[SIDE_OUTPUT]; k++) {
        ranges[2 * k] = (-bound->clip - bound->means[SIDE_OUTPUT][k]) / bound->scales[SIDE_OUTPUT][k];
        ranges[2 * k + 1] = (bound->clip - bound->means[SIDE_OUTPUT][k]) / bound->scales[SIDE_OUTPUT][k];
    }
    return ranges;
}

void network_gradient(const void *state, size_t rows, const double *inputs, const double *by_outputs,
                      double *by_inputs, void *work)
{
    const bound_network *bound = state;
    size_t from = bound->sizes[SIDE_INPUT], to = bound->sizes[SIDE_OUTPUT];
    double *scaled = (double *)((char *)work + fast_network_gradient_bytes(&bound->network.shape)),
           *by_scaled = scaled + from;
    const double *ranges = clipping_ranges(bound, by_scaled + to);
    for (size_t r = 0; r < rows; r++, by_inputs += from) {
        scale_input(bound, inputs + r * from, scaled);
        for (size_t k = 0; k < to; k++)
            by_scaled[k] = bound->scales[SIDE_OUTPUT][k] * by_outputs[r * to + k];
        fast_network_gradient(&bound->network, scaled, ranges, by_scaled, by_inputs, work);
        for (size_t k = 0; k < from; k++)
            by_inputs[k] /= bound->scales[SIDE_INPUT][k];
    }
}

static void describe_member(const fast_network *network, size_t member, ref_layer *layers)
{
    size_t first = 0;
    for (size_t l = 0; l < network->shape.layers; l++) {
        size_t inputs = network->shape.sizes[l], outputs = network->shape.sizes[l + 1];
        layers[l] = (ref_layer){.first = (int)first,
                                .inputs = (int)inputs,
                                .outputs = (int)outputs,
                                .weights = network->weights[l] + member * inputs * outputs,
                                .biases = network->biases[l] + member * outputs,
                                .rectifies =
                                    l + 1 < network->shape.layers && (l > 0 || !network->shape.linear_first)};
        first += inputs;
    }
}

/* How far apart two evaluations can be: each rounds a sum of n + 1 terms, in any order, by at most (n + 1) u times
 * their sizes, and the ReLU does not widen what the layer below has left. */
static void spread_rounding(ref_layer layer, const double *units, double *gaps)
{
    for (int o = 0; o < layer.outputs; o++) {
        double sizes = fabsf(layer.biases[o]), inherited = 0;
        for (int i = 0; i < layer.inputs; i++) {
            double weight = fabsf(layer.weights[i * layer.outputs + o]);
            sizes += weight * (fabs(units[layer.first + i]) + gaps[layer.first + i]);
            inherited += weight * gaps[layer.first + i];
        }
        gaps[layer.first + layer.inputs + o] = inherited + (layer.inputs + 2) * DBL_EPSILON * sizes;
    }
}

void network_apply_ref(const void *state, const double *input, double *output, double *allowance, void *work)
{
    const bound_network *bound = state;
    const fast_network_shape *shape = &bound->network.shape;
    const double *mean = bound->means[SIDE_OUTPUT], *scale = bound->scales[SIDE_OUTPUT];
    size_t count = units_of(shape), each = shape->sizes[shape->layers];
    double *units = work, *gaps = units + count;
    for (size_t k = 0; k < shape->sizes[0]; k++) {
        units[k] = ref_scaled_input(input[k], bound->means[SIDE_INPUT][k], bound->scales[SIDE_INPUT][k]);
        gaps[k] = 2 * DBL_EPSILON * fabs(units[k]);
    }
    for (size_t m = 0, k = 0; m < shape->members; m++) {
        ref_layer layers[FAST_MAX_LAYERS];
        describe_member(&bound->network, m, layers);
        ref_network(layers, (int)shape->layers, units);
        for (size_t l = 0; allowance && l < shape->layers; l++)
            spread_rounding(layers[l], units, gaps);
        for (size_t u = count - each; u < count; u++, k++) {
            output[k] = ref_clipped_output(units[u], mean[k], scale[k], bound->clip);
            if (allowance)
                allowance[k] =
                    fabs(scale[k]) * gaps[u] + 2 * DBL_EPSILON * (fabs(mean[k]) + fabs(scale[k] * units[u]));
        }
    }
}
