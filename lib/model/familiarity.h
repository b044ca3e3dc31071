/* What a model keeps of the inputs that it knows: the range of each of their traits (input_gauge.h), and how far beyond
 * that an ordinary input may lie. watcher.h warns of those that lie further. */
#pragma once

#include "model/input_gauge.h"

#define FAMILIARITY_PART "familiar"

typedef struct {
    double low, least, most, high; /* the limits, and between them what was seen */
} trait_range;

typedef struct {
    const trait_range *ranges; /* for each trait; NULL if the model has no record */
    int grid[OPL_MAX_AXES];    /* on which the roughness was measured */
    bool is_uniform;
    /* Of some training inputs. There are none if the record was made from calibration samples. */
    const double *fingerprints;
    size_t fingerprint_count;
} familiarity;

/* Adds the record of the pairs' inputs, and leaves the pairs on the data's own grid. Every rank must call it. */
opl_status familiarity_record(opl_model *model, sample_pairs *pairs, bool are_training_samples,
                              const opl_options *options);

/* Points into the model. OPL_ERROR_FORMAT if its record is damaged. */
opl_status familiarity_read(const opl_model *model, familiarity *known);

/* The amplitude of the input that was measured last, as a share of the largest that the model knows. */
double familiarity_size(const familiarity *known, const input_gauge *gauge);
