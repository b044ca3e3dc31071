/* Two more ways to create the sums of ref_sums_operations. */
#pragma once

#include "backend/operations.h"
#include "ref/fourier_types.h"

/* At any frequencies, of which the first is the mean mode. */
opl_status ref_sums_create_at(const fast_grid *input, const fast_grid *output, const ref_frequency *modes,
                              int count, void **sums);

/* For one channel on each side. Every batch goes through ref_fit, and `take` also fills in `solution`. */
opl_status ref_sums_create_fitting(const fast_grid *input, const fast_grid *output, const int *modes,
                                   const solve_request *request, fast_solution *solution, void **sums);
