/* The parameters that training starts from. */
#ifndef NETWORK_INITIAL_H
#define NETWORK_INITIAL_H

#include "fast/nn/network.h"
#include <stdint.h>

/* `input_variance` is summed over the inputs. */
void network_initialise(const fast_network *network, double input_variance, uint64_t seed);

#endif
