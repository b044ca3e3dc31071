/* On the mean mode, everything is real. Proved in proofs/mean_mode.c. */
#ifndef PROOFS_MEAN_MODE_H
#define PROOFS_MEAN_MODE_H

#include "grid_error.h"

/*@ ghost
  /@ requires problem: resolved(p) && real_on_mean(p, f, o);
     terminates \true;
     assigns \nothing;
     ensures zero: mapped_im(p, f, d, i, o, 0) == 0; @/
  void lemma_mapped_is_real(ref_problem p, ref_model f, ref_samples d, int i, int o);

  /@ requires problem: resolved(p) && n >= 0;
     terminates \true;
     assigns \nothing;
     ensures zero: sum_im(p, d, p.modes[0], x, n) == 0 && sum_im(p, d, p.modes[0], y, n) == 0 &&
                   pair_im(p, d, p.modes[0], x, y, n) == 0; @/
  void lemma_sums_are_real(ref_problem p, ref_samples d, int x, int y, int n);
*/

#endif
