/* Training a network, as a trainer for the loop of train/loop.h. */
#ifndef KINDS_CODED_MAPS_NETWORK_TRAINING_H
#define KINDS_CODED_MAPS_NETWORK_TRAINING_H

#include "kinds/coded/maps/network/settings.h"

/* Fills in `network`, whose arrays are the caller's, with the best parameters that were seen. */
opl_status network_train(const network_examples *examples, const network_settings *settings,
                         const opl_options *options, const fast_network *network, training_outcome *outcome);

#endif
