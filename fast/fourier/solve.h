/* The multiplier and bias that minimise the loss, from the statistics. moments.h defines H, p and q. */
#pragma once

#include "moments.h"

typedef struct {
    bool bias;    /* needs centred moments */
    double bound; /* on the norm of each mode's matrix; may be infinite */
    double ridge; /* the penalty on its squared norm, per sample */
    /* [2][p]: input channel j does not excite a mode whose gram[j][j] is at most this. The first row is
     * for the mean mode, the second for every other. */
    const double *thresholds;
} fast_solve_settings;

/* Over the same half of the modes as the statistics. */
typedef struct {
    double complex *multiplier; /* [H][q][p] */
    double complex *bias;       /* [H][q]; NULL without a bias */
    size_t unexcited;           /* modes of the whole box that some input channel does not excite */
    double *prices;             /* [H], unless NULL: what meeting the bound added to each mode's penalty */
} fast_solution;

fast_status fast_solve(const fast_moments *moments, const fast_solve_settings *settings,
                       fast_solution *solution);

/* The bias [q] that goes best with a multiplier [q][p] on entry h, from centred moments. */
void fast_recover_bias(const fast_moments *moments, size_t h, const double complex *multiplier,
                       double complex *bias);
