/* What fit --auto tried and found, from a model's description. */
#pragma once

#include <jansson.h>

/* Prints nothing for a model that was fitted as asked. */
void print_search(const json_t *description);

/* Suggests --auto if the model leaves much of its training outputs unexplained. */
void point_to_search(const json_t *description, int quiet);
