/* How far `check` lets two fits of one mode differ. They are compared through the normal equations, where the effect
   of rounding has a bound that does not depend on the conditioning. */
#ifndef SPEC_REFIT_ALLOWANCES_H
#define SPEC_REFIT_ALLOWANCES_H

#include "allowances.h"

/*@ predicate valid_measure(ref_measure m) = m.size >= 0 && m.noise >= 0 && m.bulk >= 0;

    // Of an output whose squares underflow, all that is known is a bound on its size.
    predicate underflows(real energy, real samples) = energy < least_square * samples;
    logic real known_square(real square, real energy, real samples, integer output) =
      output != 0 && energy < least_square * samples ? least_square * samples : \max(square, 0.0);

    // The transform's rounding, that of taking the fields' means off in doubles, and that of the sum over the samples.
    logic real channel_noise(real rounding, real spread, real energy, real samples, real size) =
      rounding * \sqrt(spread) + 0x1p-53 * (8 * \sqrt(energy) + samples * size);

    // The backends could rightly disagree on whether the channel excites the mode. Below half, they cannot.
    predicate near_threshold(real size, real noise, real threshold) =
      size > \sqrt(threshold) / 2 && \abs(size - \sqrt(threshold)) < noise;
    predicate far_below_threshold(real power, real threshold) = 4 * power < threshold;

    // What only the damping determines has few digits, and a bound can push the solution along that.
    logic real window_rounding(real additions, real damping) = 0x1p-52 * additions + damping;

    // One entry of the gradient: the product of an input with a row's misfit, either of which may be off by its noise.
    logic real gradient_allowance(ref_measure input, ref_measure row, real rounding) =
      input.noise * row.size + input.size * row.noise + rounding * input.bulk * row.bulk;

    // Far below the free optimum, a bound leaves a matrix too small to show in the normal equations, and its price
    // holds the matrix in place instead. That price is at least cross / bound - curvature. This is the two matrices'
    // distance times half of that, to be held against the sum of the entries' gradient allowances.
    logic real pull_of_bound(real cross, real curvature, real bound, real distance) =
      \max(cross - curvature * bound, 0.0) * (distance / bound) / 2;
*/

#endif
