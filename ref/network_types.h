#ifndef REF_NETWORK_TYPES_H
#define REF_NETWORK_TYPES_H

#include <stdbool.h>

/* A layer of a network. All units' values lie in one array: a layer's inputs from `first` on, then its outputs. */
typedef struct {
    int first, inputs, outputs;
    const float *weights; /* [input][output] */
    const float *biases;
    bool rectifies;
} ref_layer;

#endif
