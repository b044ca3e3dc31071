/* Projected stochastic gradient descent on the estimator's loss, as in Subedi and Tewari's experiments. */
#ifndef KINDS_FOURIER_DESCENT_H
#define KINDS_FOURIER_DESCENT_H

#include "kinds/fourier/multiplier.h"

/* Fills the model. `moments`, of all the pairs, give the step sizes, the unexcited modes and the means. */
opl_status fourier_descend(sample_pairs *pairs, const fourier_problem *problem, const fast_moments *moments,
                           const opl_options *options, opl_model *model);

#endif
