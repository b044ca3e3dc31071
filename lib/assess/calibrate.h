/* Error bands by split conformal prediction. */
#pragma once

#include "assess/bands/misses.h" /* held_out_fit */

/* Adds bands to `model`, from the errors that each fit makes on the samples of the pairs that it did not see.
 * The model must have none yet. If it has no record of familiar inputs, it gets that of the pairs. They are left on the
 * data's own grid, and with the subset that they came with. */
opl_status bands_calibrate(opl_model *model, sample_pairs *pairs, const held_out_fit *fits, size_t count,
                           const opl_options *options);
size_t bands_samples_needed(const opl_options *options);
opl_status bands_require_samples(const sample_pairs *pairs, size_t held_out, const opl_options *options);
