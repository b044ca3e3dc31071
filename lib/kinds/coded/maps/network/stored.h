/* A network in a model: its arrays and its "network" settings. docs/networks.md describes them. */
#pragma once

#include "kinds/coded/maps/network/settings.h"

typedef struct {
    fast_network network;
    size_t sizes[2];
    const double *means[2], *scales[2];
    double clip;
    float *aligned; /* what the network's weights point into */
} bound_network;

/* Adds the scalings, and zeroed parameters that `network` then points to. */
opl_status network_add_arrays(opl_model *model, const network_examples *examples,
                              const fast_network_shape *shape, fast_network *network);

/* The entries of coded_map. All but the first two are in apply.c. */
opl_status network_bind(bool per_output, const opl_model *model, const code_shape shapes[2], void **state);
void network_release(void *state);
size_t network_scratch_bytes(const void *state, size_t rows);
void network_apply(const void *state, size_t rows, const double *inputs, double *outputs, void *work);
void network_apply_ref(const void *state, const double *input, double *output, double *allowance, void *work);
size_t network_gradient_bytes(const void *state, size_t rows);
void network_gradient(const void *state, size_t rows, const double *inputs, const double *by_outputs,
                      double *by_inputs, void *work);
