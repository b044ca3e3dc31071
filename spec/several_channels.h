/* With several channels, these join nearly_least_loss.h to the fields: its hypothesis on the statistics is what
 * ref_gather ensures, and its errors are those that grid_error.h sums. Proved in proofs/several_channels.c. */
#ifndef SPEC_SEVERAL_CHANNELS_H
#define SPEC_SEVERAL_CHANNELS_H

#include "gathered.h"
#include "grid_error.h"
#include "matrix_loss.h"

/*@ predicate lists_channel{L}(ref_complex *array, ref_problem p, ref_samples d, integer k, integer c, integer n) =
      \forall integer i; 0 <= i < n ==>
        array[i].re == sample_re(p, d, p.modes[k], c, i) && array[i].im == sample_im(p, d, p.modes[k], c, i);

    // t lists the samples' coefficients on mode k.
    predicate lists_mode{L}(mode_samples t, ref_channels c, ref_problem p, ref_samples d, integer k) =
      c.inputs == p.input.channels && c.outputs == p.output.channels && valid_pairs(p) &&
      0 <= k < p.mode_count && \valid_read(p.modes + k) && readable_samples(c, t) && t.count <= INT_MAX &&
      (\forall integer j; 0 <= j < c.inputs ==> lists_channel(t.v[j], p, d, k, j, t.count)) &&
      (\forall integer o; 0 <= o < c.outputs ==> lists_channel(t.w[o], p, d, k, c.inputs + o, t.count));

    // c points at mode k's statistics.
    predicate views_mode(ref_channels c, ref_statistics s, ref_problem p, integer k) =
      c.gram == s.pairs + k * pair_count(p) && c.cross == c.gram + c.inputs * c.inputs &&
      c.power == c.gram + input_pairs(p);

    // Row o of m is that of the model on mode k.
    predicate is_row_of{L}(matrix_fit m, ref_channels c, ref_problem p, ref_model f, integer k, integer o) =
      m.bias[o].re == bias_of(p, f, k, o).re && m.bias[o].im == bias_of(p, f, k, o).im &&
      \forall integer j; 0 <= j < c.inputs ==> m.multiplier[cell(c, o, j)].re == factor_of(p, f, k, o, j).re &&
                                                 m.multiplier[cell(c, o, j)].im == factor_of(p, f, k, o, j).im;
*/

/*@ ghost
  /@ requires samples: lists_mode(t, c, p, d, k);
     requires statistics: room_for_statistics(s, p) && gathered(s, p, d, t.count) && views_mode(c, s, p, k);
     terminates \true;
     assigns \nothing;
     ensures summary: channels_summarise(c, settings, t); @/
  void theorem_gathered_channels(ref_problem p, ref_samples d, ref_statistics s, int k, ref_channels c,
                                 ref_settings settings, mode_samples t);

  /@ requires samples: lists_mode(t, c, p, d, k);
     requires row: is_row_of(m, c, p, f, k, o) && 0 <= o < c.outputs;
     terminates \true;
     assigns \nothing;
     ensures same: row_errors(c, m, t, o, t.count) == mode_errors(p, f, d, o, k, t.count); @/
  void theorem_row_errors(ref_problem p, ref_model f, ref_samples d, int k, int o, ref_channels c, matrix_fit m,
                          mode_samples t);
*/

#endif
