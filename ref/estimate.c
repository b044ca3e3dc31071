#include "estimate.h"

#include "arithmetic.h"
#include "disc_lemmas.h"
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

ref_mode_fit ref_solve_mode(ref_moments gram, ref_moments cross, double threshold, ref_settings settings)
{
    ref_complex multiplier = {0, 0};
    if (ref_is_excited(gram, threshold, settings)) {
        double curvature = ref_moment(gram, settings.bias).re + gram.count * settings.ridge;
        multiplier = divide_and_clip(ref_moment(cross, settings.bias), curvature, settings);
    }
    return (ref_mode_fit){multiplier, recover_bias(multiplier, cross, settings)};
}
