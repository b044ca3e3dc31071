/* This rank's codes in memory, scaled, and which samples are held out. */
#ifndef KINDS_CODED_MAPS_NETWORK_EXAMPLES_H
#define KINDS_CODED_MAPS_NETWORK_EXAMPLES_H

#include "fast/nn/trainer.h"
#include "kinds/coded/maps/network/scaling.h"
#include "oplearn/network.h"

typedef struct {
    code_scaling sides[2];
    size_t samples, copies; /* of all ranks */
    size_t *order;          /* their numbers, shuffled; the first `held_out` are for validation */
    size_t held_out;
    size_t first_row, rows; /* this rank's */

    float *inputs, *targets, *weights, *gains;
    bool relative;
    double mean_energy;
    double loss_unit;  /* a loss times this is a relative error, or a squared distance of codes */
    double blind_loss; /* of predicting the mean */
} network_examples;

/* Start them zeroed; they are safe to release even if this fails. */
opl_status network_examples_load(code_pairs *codes, const opl_options *options, opl_loss loss,
                                 size_t held_out, network_examples *examples);
void network_examples_release(network_examples *examples);

static inline fast_examples network_examples_view(const network_examples *examples)
{
    return (fast_examples){examples->inputs, examples->targets, examples->weights, examples->gains,
                           examples->relative};
}

#endif
