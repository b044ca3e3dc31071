/* The sufficient statistics of the Fourier estimator.
 *
 * The kept modes, -K..K on each axis, fill a row-major box of 2H - 1 entries, in which mode -m mirrors mode m.
 * Statistics are kept for its second half: entry h is the box's H - 1 + h, so h = 0 is the mean mode and every
 * other entry stands for a conjugate pair. V and W are the Fourier coefficients of a sample's input and output,
 * with Nyquist weights and grid offsets applied. Sums are over the samples. */
#pragma once

#include "../support/fields.h"
#include <complex.h>

typedef struct {
    size_t samples;
    size_t modes;  /* H */
    int p, q;      /* input and output channels */
    bool centered; /* gram, cross and power are about the means; if not, about zero, and mean is NULL */

    double complex *mean;  /* [H][p + q]: of V, then of W */
    double complex *gram;  /* [H][p][p]: sum of V_i conj(V_j) */
    double complex *cross; /* [H][q][p]: sum of W_o conj(V_j) */
    double *power;         /* [H][q]: sum of |W_o|^2 */
    double *energy;        /* [p + q]: sum over samples of the field's mean square */
    double *variance;      /* [p + q]: sum over samples of the field's variance over its points */
} fast_moments;

/* Adds the samples of `other`, which has the same modes, channels and centring. Either may be empty. */
void fast_moments_merge(fast_moments *moments, const fast_moments *other);
