/* The parameters that training starts from. */
#ifndef KINDS_CODED_MAPS_NETWORK_INITIAL_H
#define KINDS_CODED_MAPS_NETWORK_INITIAL_H

#include "fast/nn/network.h"
#include <stdint.h>

/* `input_variance` is summed over the inputs. */
void network_initialise(const fast_network *network, double input_variance, uint64_t seed);

#endif
