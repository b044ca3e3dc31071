/* Keeping options in a model's settings, where the table of options says. `names` lists them with spaces
 * between. `options` or `network` may be NULL if none of the names is a field of it. */
#pragma once

#include "model/model.h"
#include "oplearn/network.h"

opl_status options_record(opl_model *model, const char *names, const opl_options *options,
                          const opl_network_options *network);

/* An option that is missing or out of range gets its default, and makes the result false. */
bool options_restore(const opl_model *model, const char *names, opl_options *options,
                     opl_network_options *network);
