/* A model that the search would like to try. Whatever the user gave overrules it. */
#pragma once

#include "oplearn/network.h"
#include "support/json.h"

typedef struct {
    opl_map map;
    opl_per_axis basis, modes, points, train_grid;
    bool bias;
    bool tunes; /* the multiplier chooses its modes, ridge and smoothing */
    unsigned augment;
    int epochs, width;
    double validation;
} proposal;

static inline bool is_network(opl_map map)
{
    return map == OPL_MAP_MLP || map == OPL_MAP_MULTI_INDEX || map == OPL_MAP_FNO;
}

/* The options point to the network's, so this must not be copied. */
typedef struct {
    opl_options options;
    opl_network_options network;
} fit_request;

/* False if the user asked for another map. */
bool proposal_request(const proposal *proposed, const opl_options *given, fit_request *request);

/* The options that decide a model, as Python's keywords. It leaves out those that name data or files, and those that
 * `known` has too, which may be NULL. */
opl_status keywords_of(const opl_options *options, const opl_options *known, json_t **keywords);

/* The same as a list of a command line's words. NULL if memory ran out. */
json_t *flags_of(const json_t *keywords);
