/* Putting a diagnosis's hunch (model/findings.h) to the test. */
#pragma once

#include "model/findings.h"

/* Fits the hunch's options to a few samples, and advises them if they clearly beat found->model on a few others.
 * `pairs` and `options` are those of the diagnosis. */
opl_status hunch_try(sample_pairs *pairs, opl_source *inputs, opl_source *outputs, const opl_options *options,
                     findings *found);
