/* The reference's running statistics, on any modes. */
#pragma once

#include "reference/fields.h"

/* As ref_sums_operations.create, for a list of `count` modes that starts with the mean mode. */
opl_status ref_sums_create_at(const fast_grid *input, const fast_grid *output, const ref_frequency *modes,
                              int count, void **sums);
