/* Estimating the theorems' constants from a data set. */
#pragma once

#include "data/pairs.h"
#include "studies/bound/theorems.h"

/* Refuses data that the theorems do not cover. *grid is the fewest points on any input or output axis. */
opl_status measure_grid(const sample_pairs *pairs, int *grid);

/* The largest H^s norm of any input or output. *coarse_norm counts only the modes of a grid half as fine. */
opl_status measure_norm(sample_pairs *pairs, int smoothness, const opl_options *options, double *norm,
                        double *coarse_norm);

/* The largest modulus of the multiplier that is fitted with these modes and no bound. */
opl_status measure_multiplier(sample_pairs *pairs, int modes, const opl_options *options, double *largest);
