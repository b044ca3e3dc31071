/* A network's settings: the caller's, checked, with the defaults filled in. */
#ifndef KINDS_CODED_MAPS_NETWORK_SETTINGS_H
#define KINDS_CODED_MAPS_NETWORK_SETTINGS_H

#include "fast/nn/network.h"
#include "kinds/coded/maps/network/examples.h"
#include "oplearn/network.h"

typedef struct {
    opl_network_options network; /* zero now means none */
    fast_network_shape shape;
    size_t epochs, batch_size;
    double learning_rate;
    bool adapts_decay; /* the weight decay is only the first */
} network_settings;

/* Of the samples, how many to hold out. */
size_t network_held_out(const opl_network_options *given, size_t samples);

opl_status network_settings_choose(const opl_options *options, const opl_network_options *given,
                                   const network_examples *examples, network_settings *chosen);

/* False if the sizes are out of range, or the networks too large to address. */
bool network_shape_of(bool per_output, const opl_network_options *network, size_t inputs, size_t outputs,
                      fast_network_shape *shape);

/* Of one member. */
size_t network_parameters(const fast_network_shape *shape);

#endif
