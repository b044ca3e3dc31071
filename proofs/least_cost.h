/* One mode's squared errors in terms of its statistics, and that the closed form makes them least.
 * Proved in proofs/least_cost.c. */
#ifndef PROOFS_LEAST_COST_H
#define PROOFS_LEAST_COST_H

#include "estimator_types.h"

#include "disc_lemmas.h"

/*@ // The sum of |z v + b - w|^2, less that of |w|^2, from the sums of |v|^2, w conj(v), v and w.
    logic real expansion(ref_complex z, ref_complex b, real n, real vv, real wv_re, real wv_im,
                         real v_re, real v_im, real w_re, real w_im) =
      quadratic(vv, wv_re, wv_im, z.re, z.im) + n * modulus2(b) +
      2 * inner_re(times_re(z.re, z.im, v_re, v_im) - w_re, times_im(z.re, z.im, v_re, v_im) - w_im, b.re, b.im);

    // The same from the statistics, and then with the ridge's penalty.
    logic real moment_expansion(ref_complex z, ref_complex b, ref_moments gram, ref_moments cross) =
      expansion(z, b, cross.count, uncentred_re(gram), uncentred_re(cross), uncentred_im(cross),
                cross.count * cross.mean_y.re, cross.count * cross.mean_y.im,
                cross.count * cross.mean_x.re, cross.count * cross.mean_x.im);
    logic real cost(ref_complex z, ref_complex b, ref_moments gram, ref_moments cross, ref_settings s) =
      moment_expansion(z, b, gram, cross) + cross.count * s.ridge * modulus2(z);

    // Both pairs are of the same inputs. Their means matter only to a bias.
    predicate same_inputs(ref_moments gram, ref_moments cross, ref_settings s) =
      gram.count == cross.count >= 1 &&
      (s.bias != 0 ==> gram.mean_x.re == cross.mean_y.re && gram.mean_x.im == cross.mean_y.im &&
                       gram.mean_y.re == cross.mean_y.re && gram.mean_y.im == cross.mean_y.im);
*/

/*@ ghost
  /@ requires problem: valid_settings(s) && threshold >= 0 && same_inputs(gram, cross, s);
     requires fits: solves(z, b, gram, cross, threshold, s) && admissible(rival_z, rival_b, gram, threshold, s);
     terminates \true;
     assigns \nothing;
     ensures admissible: admissible(z, b, gram, threshold, s);
     ensures least: cost(z, b, gram, cross, s) <= cost(rival_z, rival_b, gram, cross, s); @/
  void lemma_least_cost(ref_complex z, ref_complex b, ref_complex rival_z, ref_complex rival_b, ref_moments gram,
                        ref_moments cross, double threshold, ref_settings s);
*/

#endif
