/* This process's training codes, held in memory and scaled to suit a network. */
#pragma once

#include "fast/nn/trainer.h"
#include "kinds/coded/maps/network/scaling.h"
#include "oplearn/network.h"

typedef struct {
    code_scaling sides[2];
    float *inputs, *targets, *weights, *gains; /* as in fast_examples */
    bool relative;                             /* the loss is the relative error, not the squared one */
    double mean_energy;                        /* of the output fields */
    double loss_unit;  /* a loss times this is a relative error, or a squared distance of codes */
    double blind_loss; /* the loss of always predicting the mean output */
} network_examples;

/* Start them zeroed; they are safe to release even if this fails. */
opl_status network_examples_load(code_pairs *codes, const opl_options *options, opl_loss loss,
                                 bool whiten_outputs, network_examples *examples);
void network_examples_release(network_examples *examples);
