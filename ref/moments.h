/* Statistics of a pair of channels, kept about their means so that an offset costs no digits.
   proofs/streaming.c derives from these contracts that the results summarise the samples. */
#ifndef REF_MOMENTS_H
#define REF_MOMENTS_H

#include "estimator_types.h"
#include "statistics.h"

/*@ requires counts: a.count >= 0 && b.count >= 0;
    terminates \true;
    assigns \nothing;
    ensures sums_add: has_sums(\result, a.count + b.count,
      a.count * a.mean_x.re + b.count * b.mean_x.re, a.count * a.mean_x.im + b.count * b.mean_x.im,
      a.count * a.mean_y.re + b.count * b.mean_y.re, a.count * a.mean_y.im + b.count * b.mean_y.im,
      uncentred_re(a) + uncentred_re(b), uncentred_im(a) + uncentred_im(b)); */
ref_moments ref_moments_merge(ref_moments a, ref_moments b);

/*@ requires count: m.count >= 0;
    terminates \true;
    assigns \nothing;
    ensures sums_grow: has_sums(\result, m.count + 1,
      m.count * m.mean_x.re + x.re, m.count * m.mean_x.im + x.im,
      m.count * m.mean_y.re + y.re, m.count * m.mean_y.im + y.im,
      uncentred_re(m) + inner_re(x.re, x.im, y.re, y.im),
      uncentred_im(m) + inner_im(x.re, x.im, y.re, y.im)); */
ref_moments ref_moments_add(ref_moments m, ref_complex x, ref_complex y);

/* The co-moment about the means if `centred`, and otherwise about zero. */
/*@ terminates \true;
    assigns \nothing;
    ensures re: \result.re == moment_re(m, centred);
    ensures im: \result.im == moment_im(m, centred); */
ref_complex ref_moment(ref_moments m, bool centred);

#endif
