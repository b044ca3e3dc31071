/* What one more mode does to one field's error on the grid. Proved in proofs/one_more_mode.c. */
#ifndef PROOFS_ONE_MORE_MODE_H
#define PROOFS_ONE_MORE_MODE_H

#include "grid_error.h"

/*@ logic real field_error{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k) =
      point_errors(p, f, d, i, o, k, points(p.output.grid)) / points(p.output.grid);

    // |W|^2 - |z - W|^2
    logic real closer_by(real z_re, real z_im, real w_re, real w_im) =
      square(w_re, w_im) - square(z_re - w_re, z_im - w_im);
    logic real field_gain{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k) =
      closer_by(mapped_re(p, f, d, i, o, k), mapped_im(p, f, d, i, o, k),
                sample_re(p, d, p.modes[k], p.input.channels + o, i),
                sample_im(p, d, p.modes[k], p.input.channels + o, i));
*/

/*@ ghost
  /@ requires problem: resolved(p) && o >= 0;
     terminates \true;
     assigns \nothing;
     ensures energy:
       field_error(p, f, d, i, o, 0) == mean_square_of(field_of(d, p.input.channels + o, i), points(p.output.grid)); @/
  void lemma_first_error(ref_problem p, ref_model f, ref_samples d, int i, int o);

  /@ requires problem: resolved(p) && o >= 0 && 0 <= k < p.mode_count;
     requires mean: k == 0 ==> mapped_im(p, f, d, i, o, k) == 0;
     terminates \true;
     assigns \nothing;
     ensures less: field_error(p, f, d, i, o, k + 1) ==
       field_error(p, f, d, i, o, k) - share(k) * field_gain(p, f, d, i, o, k); @/
  void lemma_one_more_mode(ref_problem p, ref_model f, ref_samples d, int i, int o, int k);
*/

#endif
