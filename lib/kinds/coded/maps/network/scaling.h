/* How codes are brought to a size that a network trains well on: scaled = (code - mean) / scale. */
#pragma once

#include "kinds/coded/codes/codes.h"

typedef struct {
    size_t size;
    double *mean, *scale;
    double variance, scaled_variance; /* summed over the entries; the outputs' first is in the loss's units */
    double radius, scaled_radius;     /* the largest norm of a code */
} code_scaling;

/* Fills in all but scaled_radius, in one pass over the codes of all ranks, and gives the outputs' mean
 * energy. A channel's entries share one scale, unless whitening gives each its own. Start the sides zeroed;
 * they are safe to release even if this fails. */
opl_status code_scalings_fit(code_pairs *codes, const opl_options *options, bool whiten_outputs,
                             code_scaling sides[2], double *mean_energy);
void code_scaling_release(code_scaling *scaling);
