/* What the theorems need to know, read off a data set. */
#ifndef STUDIES_BOUND_MEASURE_H
#define STUDIES_BOUND_MEASURE_H

#include "data/pairs.h"
#include "studies/bound/theorems.h"

/* Refuses data that the theorems do not speak of. Gives the fewest points on any axis of either side. */
opl_status measure_grid(const sample_pairs *pairs, int *grid);

/* The largest H^s norm of any input or output, and the same from only the modes that half the grid has. */
opl_status measure_norm(sample_pairs *pairs, int smoothness, const opl_options *options, double *norm,
                        double *coarse_norm);

/* The largest modulus in the unconstrained fit with these modes. */
opl_status measure_multiplier(sample_pairs *pairs, int modes, const opl_options *options, double *largest);

#endif
