/* The reference's coefficients of all that a reader has, with their proved bounds, for testing other code against. */
#pragma once

#include "data/reader.h"
#include "reference/transform.h"

/* Refuses a transform of `half` modes that would take hours, and warns of one that takes many minutes. It counts
 * operations, so every machine agrees. */
opl_status oracle_require_affordable(const sample_reader *reader, const fast_grid *grid, size_t half,
                                     const opl_options *options);

/* Fills bounds[sample][channel]. Fails, naming the sample, on a value for which the bound is not proved. */
opl_status oracle_bounds(ref_transformer *transformer, sample_reader *reader, const opl_options *options,
                         double *bounds);

/* Fills coefficients[sample][channel][mode of the whole box] for `count` samples from `first`. */
opl_status oracle_coefficients(ref_transformer *transformer, sample_reader *reader, size_t first,
                               size_t count, const opl_options *options, double complex *coefficients);
