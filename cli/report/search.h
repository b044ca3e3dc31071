/* What fit --auto tried and found, from a model's description. */
#pragma once

#include <jansson.h>

/* Prints nothing for a model that was fitted as asked. */
void print_search(const json_t *description);
