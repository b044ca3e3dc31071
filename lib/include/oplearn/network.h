/* Settings of the mlp and multi-index maps. */
#ifndef OPLEARN_NETWORK_H
#define OPLEARN_NETWORK_H

#include "options.h"

#endif
