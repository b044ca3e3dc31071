/* Liu et al.'s sizing rules. They fix only orders of growth; the constants are ours. */
#ifndef KINDS_CODED_MAPS_NETWORK_SIZING_H
#define KINDS_CODED_MAPS_NETWORK_SIZING_H

#include "kinds/coded/maps/network/examples.h"
#include "oplearn/network.h"

/* Fills in the zero fields that network->sizing covers. */
void network_apply_sizing(const network_examples *examples, opl_network_options *network);

#endif
