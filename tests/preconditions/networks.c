/* The preconditions of a ReLU network, and of the scaling around it. */
#include "ref/network.h"
#include "tests/preconditions/requires.h"

static double layer_end(ref_layer layer)
{
    return (double)layer.first + layer.inputs + layer.outputs;
}

static bool valid_layer(ref_layer layer)
{
    double weights = TIMES(layer.inputs, layer.outputs);
    return layer.first >= 0 && layer.inputs > 0 && layer.outputs > 0 && layer_end(layer) <= INT_MAX &&
           weights <= INT_MAX && VALID(SPAN(layer.weights, weights), SPAN(layer.biases, layer.outputs));
}

WRAPS(ref_network);
void checked_ref_network(const ref_layer *layers, int count, double *units)
{
    REQUIRES(layers, count > 0 && VALID(SPAN(layers, count)));
    for (int l = 0; l < count; l++) {
        REQUIRES(valid, valid_layer(layers[l]));
        REQUIRES(ordered, l == 0 || layer_end(layers[l - 1]) <= layers[l].first + layers[l].inputs);
    }
    REQUIRES(units, VALID(SPAN(units, layer_end(layers[count - 1]))));
    real_ref_network(layers, count, units);
}

WRAPS(ref_scaled_input);
double checked_ref_scaled_input(double code, double mean, double scale)
{
    REQUIRES(scale, scale > 0);
    return real_ref_scaled_input(code, mean, scale);
}

WRAPS(ref_clipped_output);
double checked_ref_clipped_output(double output, double mean, double scale, double limit)
{
    REQUIRES(limit, limit >= 0);
    return real_ref_clipped_output(output, mean, scale, limit);
}
