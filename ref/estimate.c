#include "estimate.h"

#include "moments.h"
#include "real_math.h"

bool ref_is_excited(ref_moments gram, double threshold, ref_settings settings)
{
    return ref_moment(gram, settings.bias).re > threshold;
}

/*@ requires positive: a > 0;
    requires settings: valid_settings(settings);
    terminates \true;
    assigns \nothing;
    ensures value: clipped_quotient(\result, b.re, b.im, a, settings); */
static ref_complex divide_and_clip(ref_complex b, double a, ref_settings settings)
{
    double re = b.re / a, im = b.im / a;
    double norm2 = re * re + im * im;
    if (!settings.bounded || norm2 <= settings.bound * settings.bound)
        return (ref_complex){re, im};
    double shrink = settings.bound / sqrt(norm2);
    return (ref_complex){re * shrink, im * shrink};
}

/*@ terminates \true;
    assigns \nothing;
    ensures value: best_bias(\result, multiplier, cross, settings); */
static ref_complex recover_bias(ref_complex multiplier, ref_moments cross, ref_settings settings)
{
    if (!settings.bias)
        return (ref_complex){0, 0};
    ref_complex v = cross.mean_y, w = cross.mean_x;
    return (ref_complex){w.re - (multiplier.re * v.re - multiplier.im * v.im),
                         w.im - (multiplier.re * v.im + multiplier.im * v.re)};
}

ref_mode_fit ref_solve_mode(ref_mode mode, ref_settings settings)
{
    ref_complex multiplier = {0, 0};
    if (ref_is_excited(mode.gram, mode.threshold, settings)) {
        double curvature = ref_moment(mode.gram, settings.bias).re + mode.gram.count * settings.ridge;
        multiplier = divide_and_clip(ref_moment(mode.cross, settings.bias), curvature, settings);
    }
    return (ref_mode_fit){multiplier, recover_bias(multiplier, mode.cross, settings)};
}

/*@ predicate apart(ref_mode_fit *a, ref_mode_fit *b) = \separated(a, b); */

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures earlier: \forall integer k; k < m ==> apart(fits + k, fits + m); @/
  void lemma_apart(ref_mode_fit *fits, size_t m) {}
*/

void ref_estimate(const ref_mode *modes, size_t count, ref_settings settings, ref_mode_fit *fits)
{
    /*@ loop invariant range: 0 <= m <= count;
        loop invariant solved: \forall integer k; 0 <= k < m ==> solves(fits[k], \at(modes[k], Pre), settings);
        loop assigns m, fits[0 .. count - 1];
        loop variant count - m; */
    for (size_t m = 0; m < count; m++) {
        //@ assert apart: \separated(modes + m, fits + (0 .. count - 1));
        fits[m] = ref_solve_mode(modes[m], settings);
        //@ assert solved: \let k = m; solves(fits[k], \at(modes[k], Pre), settings);
        //@ ghost lemma_apart(fits, m);
        /*@ assert kept: \forall integer k; 0 <= k < m && apart(fits + k, fits + m) &&
              solves(\at(fits[k], LoopCurrent), \at(modes[k], Pre), settings) ==>
              solves(fits[k], \at(modes[k], Pre), settings); */
    }
}
