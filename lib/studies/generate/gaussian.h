/* Gaussian random fields with a zero mean mode, and independent coefficients of variance
 * amplitude^2 (4 pi^2 |k|^2 + 1)^-gamma. A mode's random number does not depend on the grid. Fourier series
 * stop below the Nyquist frequency. */
#ifndef STUDIES_GENERATE_GAUSSIAN_H
#define STUDIES_GENERATE_GAUSSIAN_H

#include "studies/generate/series.h"
#include "support/random.h"

/* What gaussian_add scales each of the series' modes by, to free(). */
opl_status gaussian_deviations(const series *field, double amplitude, double gamma, double **deviations);

/* Adds one draw to the series' coefficients. */
void gaussian_add(series *field, const double *deviations, random_stream sample);

/* Random numbers that belong to the first `count` entries of a mode. */
random_stream stream_of_mode(random_stream parent, int count, const int *mode);

/* 1 or -1, so that a mode and its negative times their signs are one mode. */
int mode_sign(int axes, const int *mode);

#endif
