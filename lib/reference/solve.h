/* What every solve on the reference shares. */
#pragma once

#include "backend/operations.h"
#include "ref/estimator_types.h"

ref_settings ref_settings_of(const solve_request *request);
ref_noise ref_noise_of(const solve_request *request);

/* For one input channel on one mode. */
double ref_threshold_on(const fast_moments *moments, const solve_request *request, size_t mode, size_t input);

/* Copies what ref_solve or ref_fit gave for these statistics, and counts the unexcited modes. */
void ref_store_solution(const fast_moments *moments, const solve_request *request,
                        const ref_complex *multiplier, const ref_complex *bias, fast_solution *solution);
