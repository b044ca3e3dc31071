/* Applying a bound network, as coded_map describes. */
#ifndef KINDS_CODED_MAPS_NETWORK_APPLY_H
#define KINDS_CODED_MAPS_NETWORK_APPLY_H

#include <stddef.h>

size_t network_scratch_bytes(const void *state, size_t rows);
void network_apply(const void *state, size_t rows, const double *inputs, double *outputs, void *work);
void network_apply_ref(const void *state, const double *input, double *output, double *allowance, void *work);

#endif
