/* Training a network with AdamW. */
#ifndef TRAIN_LOOP_H
#define TRAIN_LOOP_H

#include "kinds/coded/maps/network/settings.h"

#define TRAINING_OPTIONS "epochs batch_size learning_rate loss schedule weight_decay validation"

typedef struct {
    size_t epoch;           /* that the network is from, counting from 1 */
    double validation_loss; /* in the examples' loss_unit; NaN if nothing is held out */
    double weight_decay;    /* at that epoch */
    bool stopped;           /* by the caller, before the last epoch */
} training_outcome;

/* Fills in `network`, whose arrays are the caller's, with the best parameters that were seen. */
opl_status network_train(const network_examples *examples, const network_settings *settings,
                         const opl_options *options, const fast_network *network, training_outcome *outcome);

#endif
