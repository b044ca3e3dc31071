/* The maps. */
#include "kinds/coded/maps/closed_form.h"
#include "kinds/coded/maps/network/maps.h"
#include <string.h>

static const coded_map *const maps[OPL_MAP_MULTI_INDEX + 1] = {
    [OPL_MAP_DIAGONAL] = &diagonal_map,
    [OPL_MAP_LINEAR] = &linear_map,
    [OPL_MAP_MLP] = &mlp_map,
    [OPL_MAP_MULTI_INDEX] = &multi_index_map,
};

const coded_map *coded_map_of(opl_map map)
{
    return maps[map];
}

const coded_map *coded_map_named(const char *name)
{
    for (int map = 0; map <= OPL_MAP_MULTI_INDEX; map++)
        if (maps[map] && strcmp(maps[map]->name, name) == 0)
            return maps[map];
    return NULL;
}
