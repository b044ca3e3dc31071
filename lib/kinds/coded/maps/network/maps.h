#ifndef KINDS_CODED_MAPS_NETWORK_MAPS_H
#define KINDS_CODED_MAPS_NETWORK_MAPS_H

#include "kinds/coded/maps/map.h"

extern const coded_map mlp_map, multi_index_map;

#endif
