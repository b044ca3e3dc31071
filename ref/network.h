/* The forward pass of a ReLU network, and the scaling and clipping around it. */
#ifndef REF_NETWORK_H
#define REF_NETWORK_H

#include "networks.h"

/* Afterwards every unit is its layer's function of the units before it, which the input fixes one by one. */
/*@ requires layers: count > 0 && \valid_read(layers + (0 .. count - 1));
    requires valid: \forall integer l; 0 <= l < count ==> valid_layer(layers[l]);
    requires ordered: \forall integer k, l; 0 <= k < l < count ==> layer_end(layers[k]) <= first_output(layers[l]);
    requires units: \valid(units + (0 .. layer_end(layers[count - 1]) - 1));
    terminates \true;
    assigns units[first_output(layers[0]) .. layer_end(layers[count - 1]) - 1];
    ensures values: \forall integer l; 0 <= l < count ==> evaluated(layers[l], units); */
void ref_network(const ref_layer *layers, int count, double *units);

/*@ requires scale: scale > 0;
    terminates \true;
    assigns \nothing;
    ensures value: mean + scale * \result == code; */
double ref_scaled_input(double code, double mean, double scale);

/*@ requires limit: limit >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == clipped(mean + scale * output, limit);
    ensures within: -limit <= \result <= limit; */
double ref_clipped_output(double output, double mean, double scale, double limit);

#endif
