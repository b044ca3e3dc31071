/* A network's settings: the caller's, checked, with the defaults filled in. */
#pragma once

#include "fast/nn/network.h"
#include "kinds/coded/maps/network/examples.h"
#include "train/loop.h"

typedef struct {
    opl_network_options network; /* defaults are filled in, so a zero here means none */
    fast_network_shape shape;
    training_plan plan;
} network_settings;

/* What sets the mlp and multi-index maps apart. */
typedef struct {
    bool per_output; /* a small network, or "member", for each entry of the output code, not one for all */
    int usual_width;
    double usual_rate;
} network_design;

opl_status network_settings_choose(const network_design *design, const code_pairs *codes,
                                   const network_examples *examples, const opl_options *options,
                                   const opl_network_options *given, network_settings *chosen);

/* Liu et al.'s rules: fills in the zero fields that network->sizing covers, for this many training samples. */
void network_apply_sizing(const code_scaling sides[2], double samples, opl_network_options *network);

/* Trains `network`, whose arrays are the caller's, and leaves it with the best parameters that were seen. */
opl_status network_train(const network_examples *examples, const network_settings *settings,
                         const opl_options *options, const fast_network *network, training_outcome *outcome);

/* False if the sizes are out of range, or the networks too large to address. */
bool network_shape_of(bool per_output, const opl_network_options *network, size_t inputs, size_t outputs,
                      fast_network_shape *shape);

/* The weights and biases of one member. */
size_t network_parameters(const fast_network_shape *shape);
