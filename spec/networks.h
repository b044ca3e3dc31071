/* Feed-forward ReLU networks: equation (1) of Liu et al. */
#ifndef SPEC_NETWORKS_H
#define SPEC_NETWORKS_H

#include "../ref/network_types.h"
#include <limits.h>

/*@ logic integer first_output(ref_layer layer) = layer.first + layer.inputs;
    logic integer layer_end(ref_layer layer) = first_output(layer) + layer.outputs;

    logic real weight{L}(ref_layer layer, integer i, integer o) = layer.weights[i * layer.outputs + o];

    logic real weighted{L}(ref_layer layer, double *units, integer o, integer n) =
      n <= 0 ? 0.0 : weighted(layer, units, o, n - 1) + weight(layer, n - 1, o) * units[layer.first + n - 1];

    logic real activation(ref_layer layer, real sum) = layer.rectifies != 0 ? \max(0.0, sum) : sum;

    logic real unit{L}(ref_layer layer, double *units, integer o) =
      activation(layer, weighted(layer, units, o, layer.inputs) + layer.biases[o]);

    predicate evaluated{L}(ref_layer layer, double *units) =
      \forall integer j; first_output(layer) <= j < layer_end(layer) ==>
        units[j] == unit(layer, units, j - first_output(layer));

    predicate valid_layer{L}(ref_layer layer) =
      layer.first >= 0 && layer.inputs > 0 && layer.outputs > 0 && layer_end(layer) <= INT_MAX &&
      layer.inputs * layer.outputs <= INT_MAX &&
      \valid_read(layer.weights + (0 .. layer.inputs * layer.outputs - 1)) &&
      \valid_read(layer.biases + (0 .. layer.outputs - 1));

    logic real clipped(real value, real limit) = \max(-limit, \min(limit, value));
*/

#endif
