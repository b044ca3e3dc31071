#include "estimate.h"

#include "arithmetic.h"
#include "moments.h"
#include "real_math.h"

bool ref_is_excited(ref_moments gram, double threshold, ref_settings settings)
{
    return ref_moment(gram, settings.bias).re > threshold;
}

/* Without squaring the parts, which could overflow or underflow. */
/*@ terminates \true;
    assigns \nothing;
    ensures value: \result >= 0 && \result * \result == square(z.re, z.im); */
static double modulus(ref_complex z)
{
    double re = z.re < 0 ? -z.re : z.re, im = z.im < 0 ? -z.im : z.im, larger = re > im ? re : im;
    if (larger == 0)
        return 0;
    double x = divide(z.re, larger), y = divide(z.im, larger);
    //@ assert parts: larger > 0 && x * larger == z.re && y * larger == z.im;
    double root = sqrt(x * x + y * y);
    //@ assert root: root >= 0 && root * root == x * x + y * y;
    return larger * root;
}

/*@ ghost
  /@ requires size: a > 0 && size >= 0 && size * size == square(b.re, b.im) && valid_settings(s);
     terminates \true;
     assigns \nothing;
     ensures root: \sqrt(square(b.re / a, b.im / a)) == size / a;
     ensures within: within_bound(square(b.re / a, b.im / a), s) <==> s.bounded == 0 || size <= s.bound * a; @/
  void lemma_size_of_quotient(ref_complex b, double size, double a, ref_settings s)
  {
      double quotient = size / a;
      /@ assert sign: quotient >= 0 && quotient * a == size; @/
      /@ assert square: quotient * quotient == square(b.re / a, b.im / a); @/
      /@ assert root: \sqrt(quotient * quotient) == quotient; @/
      /@ assert order: s.bound > 0 ==> (quotient * quotient <= s.bound * s.bound <==> quotient <= s.bound); @/
  }
*/

/* A quotient beyond the bound is never formed, since it may be beyond the doubles too. */
/*@ requires positive: a > 0;
    requires settings: valid_settings(settings);
    terminates \true;
    assigns \nothing;
    ensures value: clipped_quotient(\result, b.re, b.im, a, settings); */
static ref_complex divide_and_clip(ref_complex b, double a, ref_settings settings)
{
    double size = modulus(b), bound = settings.bound;
    //@ ghost lemma_size_of_quotient(b, size, a, settings);
    if (!settings.bounded || size <= bound * a)
        return (ref_complex){divide(b.re, a), divide(b.im, a)};
    //@ assert sign: size > 0;
    double re = divide(b.re, size) * bound, im = divide(b.im, size) * bound;
    //@ assert re: re == b.re / a * (bound / (size / a));
    //@ assert im: im == b.im / a * (bound / (size / a));
    return (ref_complex){re, im};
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
