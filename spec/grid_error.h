/* A multiplier's squared error on the outputs' grid, for any number of channels, and its parts on each mode. */
#ifndef SPEC_GRID_ERROR_H
#define SPEC_GRID_ERROR_H

#include "half_box.h"
#include "prediction.h"

/*@ // Output o of sample i as predicted from the first k modes, less its true value, at point y.
    logic real error_at{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k, integer y) =
      prediction(p, f, d, i, o, y, k) - field_of(d, p.input.channels + o, i).at[y];

    // Its square, summed over n points. Then the mean of that over all points, summed over n samples.
    logic real point_errors{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k, integer n) =
      n <= 0 ? 0.0 : point_errors(p, f, d, i, o, k, n - 1) +
        error_at(p, f, d, i, o, k, n - 1) * error_at(p, f, d, i, o, k, n - 1);
    logic real field_errors{L}(ref_problem p, ref_model f, ref_samples d, integer o, integer k, integer n) =
      n <= 0 ? 0.0 : field_errors(p, f, d, o, k, n - 1) +
        point_errors(p, f, d, n - 1, o, k, points(p.output.grid)) / points(p.output.grid);

    // The sum over n samples of |lambda V + bias - W|^2 on mode k.
    logic real mode_errors{L}(ref_problem p, ref_model f, ref_samples d, integer o, integer k, integer n) =
      n <= 0 ? 0.0 : mode_errors(p, f, d, o, k, n - 1) +
        square(mapped_re(p, f, d, n - 1, o, k) - sample_re(p, d, p.modes[k], p.input.channels + o, n - 1),
               mapped_im(p, f, d, n - 1, o, k) - sample_im(p, d, p.modes[k], p.input.channels + o, n - 1));

    // By how much that is less than the sum of |W|^2. Then the same for the first k modes and their opposites.
    logic real mode_gain{L}(ref_problem p, ref_model f, ref_samples d, integer o, integer k, integer n) =
      pair_re(p, d, p.modes[k], p.input.channels + o, p.input.channels + o, n) - mode_errors(p, f, d, o, k, n);
    logic real gain{L}(ref_problem p, ref_model f, ref_samples d, integer o, integer n, integer k) =
      k <= 0 ? 0.0 : gain(p, f, d, o, n, k - 1) + share(k - 1) * mode_gain(p, f, d, o, k - 1, n);

    // The mean mode is its own opposite, so a multiplier of real fields is real there.
    predicate real_on_mean(ref_problem p, ref_model f, integer o) =
      bias_of(p, f, 0, o).im == 0 && \forall integer j; 0 <= j < p.input.channels ==> factor_of(p, f, 0, o, j).im == 0;

    predicate resolved{L}(ref_problem p) =
      valid_grid(p.input.grid) && valid_grid(p.output.grid) && p.input.grid.axes == p.output.grid.axes &&
      p.input.channels >= 1 && p.mode_count >= 1 && \valid_read(p.modes + (0 .. p.mode_count - 1)) &&
      resolves(p.output.grid, p.modes, p.mode_count);
*/

/*@ ghost
  // The error on the grid is the outputs' energy less each mode's gain. So the modes can be fitted one by one.
  /@ requires problem: resolved(p) && n >= 0 && 0 <= o <= INT_MAX - p.input.channels && real_on_mean(p, f, o);
     terminates \true;
     assigns \nothing;
     ensures by_modes: field_errors(p, f, d, o, p.mode_count, n) ==
       energy_of(p, d, p.input.channels + o, n) - gain(p, f, d, o, n, p.mode_count); @/
  void theorem_grid_error(ref_problem p, ref_model f, ref_samples d, int o, int n);
*/

#endif
