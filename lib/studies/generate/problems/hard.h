/* The hard distribution of Subedi and Tewari's Appendix F, which is built against a given n, N and K. */
#pragma once

#include "studies/generate/problem.h"
#include <complex.h>

/* The exact excess risk, in the continuum, of a multiplier that is `gains[m]` on mode (m, 0, ...) for
 * m = 0..modes and zero beyond. */
double hard_excess_risk(const problem_request *request, const double complex *gains, int modes);
