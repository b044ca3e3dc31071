#ifndef NETWORK_MAPS_H
#define NETWORK_MAPS_H

#include "coded/map.h"

extern const coded_map mlp_map, multi_index_map;

#endif
