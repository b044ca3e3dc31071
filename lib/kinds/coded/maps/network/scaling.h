/* How codes are brought to a size that a network trains well on: scaled = (code - mean) / scale. */
#ifndef KINDS_CODED_MAPS_NETWORK_SCALING_H
#define KINDS_CODED_MAPS_NETWORK_SCALING_H

#include "kinds/coded/codes/codes.h"

typedef struct {
    size_t size;
    double *mean, *scale;
    double variance, scaled_variance; /* summed over the entries */
    double radius, scaled_radius;     /* the largest norm of a code */
} code_scaling;

/* One pass over the codes of all ranks. It fills in all but the scaled radii, and gives the mean of the
 * outputs' energies. Whitening gives each entry a scale of its own, where otherwise a channel's entries share one.
 * Start the sides zeroed; they are safe to release even if this fails. */
opl_status code_scalings_fit(code_pairs *codes, const opl_options *options, bool whiten_outputs,
                             code_scaling sides[2], double *mean_energy);
void code_scaling_release(code_scaling *scaling);

/* Replaces a value with the largest of all ranks'. */
opl_status largest_of_ranks(const opl_options *options, double *value);

#endif
