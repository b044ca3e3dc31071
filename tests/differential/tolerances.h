/* How far a computed Fourier quantity may lie from the exact one, to first order in the unit roundoff u.
 * Two backends may differ by the sum of their bounds.
 *
 * A radix-2 FFT of N points errs by at most 7 u log2 N times the 2-norm of its result (Higham, Accuracy and
 * Stability of Numerical Algorithms, theorem 24.2). With coefficients c_m that norm is the root mean square of
 * the field, and it bounds the error of each one. A plain sum of n terms errs by n u times their total size. */
#pragma once

#include "fast/fourier/fourier.h"
#include <math.h>

#define DOUBLE_ROUNDOFF 0x1p-53

static inline double roundoff_of(bool single)
{
    return single ? 0x1p-24 : DOUBLE_ROUNDOFF;
}

/* Roundings on the way through the fast transform, or its inverse. */
static inline double fast_roundings(const fast_grid *grid)
{
    double roundings = 8; /* centring, pairing rows, and scaling or multiplying */
    for (int a = 0; a < grid->axes; a++) {
        double n = grid->extents[a];
        /* A large prime takes three FFTs of up to 4 N points. A small one, or an axis with few modes, takes direct sums. */
        double fft = n == 1 ? 0 : 3 * 7 * log2(4 * n), sums = a == 0 && grid->axes > 1 ? n : fmin(n, 173);
        roundings += fmax(fft, sums);
    }
    return roundings;
}

/* The reference sums pairwise, at most 64 roundings a term. A wave's angle is up to 2 pi an axis. */
static inline double ref_roundings(const fast_grid *grid)
{
    return 64 + 32 * grid->axes;
}

/* The fast path transforms the field less a value within two standard deviations of its mean, which leaves a
 * mean square of at most five variances. Only arithmetic in doubles meets the mean itself. */
static inline double fast_coefficient_bound(const fast_grid *grid, double variance, double energy)
{
    return fast_roundings(grid) * roundoff_of(grid->single) * sqrt(5 * variance) +
           8 * DOUBLE_ROUNDOFF * sqrt(energy);
}

static inline double ref_first_order_bound(const fast_grid *grid, double energy)
{
    return ref_roundings(grid) * DOUBLE_ROUNDOFF * sqrt(energy);
}

/* `proved` is the field's ref_coefficient_bound. The reference is held to the estimate too, where that is less. */
static inline double ref_coefficient_tolerance(const fast_grid *grid, double energy, double proved)
{
    return fmin(proved, ref_first_order_bound(grid, energy));
}

/* For one c_m of a field with this variance and mean square, and for the 2-norm over any modes in the fast
 * path's share. */
static inline double coefficient_tolerance(const fast_grid *grid, double variance, double energy,
                                           double proved)
{
    return fast_coefficient_bound(grid, variance, energy) + ref_coefficient_tolerance(grid, energy, proved);
}

/* A vector lane adds up at most 128 squares in the grid's precision. The rest is a plain sum in doubles. */
static inline double lane_roundoff(const fast_grid *grid)
{
    double points = 1;
    for (int a = 0; a < grid->axes; a++)
        points *= grid->extents[a];
    return fmin(points + 4, 140) * roundoff_of(grid->single) + (points + 64) * DOUBLE_ROUNDOFF;
}

/* The variance is a mean square of up to five variances less a square of up to four, whose root errs too. An
 * error in the reference's mean adds its own square. */
static inline double variance_tolerance(const fast_grid *grid, double variance, double energy)
{
    return 15 * lane_roundoff(grid) * variance + pow(ref_first_order_bound(grid, energy), 2);
}

static inline double energy_tolerance(const fast_grid *grid, double variance, double energy)
{
    return variance_tolerance(grid, variance, energy) +
           2 * lane_roundoff(grid) * sqrt(5 * variance * energy) + 128 * DOUBLE_ROUNDOFF * energy;
}

/* The 2-norms, over samples, of one mode's coefficients and of their errors. */
typedef struct {
    double size, error;
} uncertain_norm;

/* For the sum over samples of a conj(b), by the Cauchy-Schwarz inequality. */
static inline double product_tolerance(uncertain_norm a, uncertain_norm b, size_t samples)
{
    double own = (2 * (double)samples + 16) * DOUBLE_ROUNDOFF * a.size * b.size;
    return a.size * b.error + a.error * b.size + a.error * b.error + own;
}

/* For one predicted value. `modes` are kept; `carried` bounds the sum of their errors, `waves` the sum of their
 * sizes without the mean mode, and `total` with it. The reference adds them plainly. */
static inline double prediction_tolerance(const fast_grid *grid, bool stored_single, double modes,
                                          double carried, double waves, double total)
{
    double stored = 2 * roundoff_of(stored_single) + (modes + ref_roundings(grid)) * DOUBLE_ROUNDOFF;
    return carried + fast_roundings(grid) * roundoff_of(grid->single) * waves + stored * total;
}
