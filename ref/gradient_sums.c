#include "gradient_sums.h"

#include "channels.h"
#include "moments.h"
#include "real_math.h"

double ref_inverse_root(double x)
{
    if (x <= 0)
        return 1;
    double root = sqrt(x);
    //@ assert divisor: root > 0;
    return 1 / root;
}

/* Weighting comes first, so that channels of extreme size neither overflow nor underflow. */
double ref_weighted_inner(double weight, ref_complex x, ref_complex y)
{
    return (weight * x.re) * (weight * y.re) + (weight * x.im) * (weight * y.im);
}

/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier);
    requires entry: o < c.outputs && j < c.inputs;
    terminates \true;
    assigns \nothing;
    ensures gg: \result.gg == gg_term(c, settings, multiplier, price, o, j);
    ensures ga: \result.ga == ga_term(c, settings, multiplier, price, o, j);
    ensures aa: \result.aa == aa_term(c, settings, multiplier, o, j);
    ensures strays: \result.strays == stray_term(c, settings, multiplier, o, j); */
static ref_gradient_sums entry_terms(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                                     double price, size_t o, size_t j)
{
    size_t entry = ref_cell(c, c.outputs, o, j);
    ref_complex a = {multiplier[entry].re, multiplier[entry].im};
    double power = ref_input_power(c, settings, j);
    if (power <= c.threshold[j])
        return (ref_gradient_sums){0, 0, 0, a.re == 0 && a.im == 0 ? 0 : 1};
    double weight = ref_inverse_root(power) * ref_inverse_root(ref_moment(c.power[o], settings.bias).re);
    //@ assert weight: weight == entry_weight(c, settings, o, j);
    ref_complex g = ref_gradient(c, settings, multiplier, price, o, j);
    return (ref_gradient_sums){ref_weighted_inner(weight, g, g), ref_weighted_inner(weight, g, a),
                               ref_weighted_inner(weight, a, a), 0};
}

ref_gradient_sums ref_sum_gradient(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                                   double price)
{
    size_t count = c.outputs * c.inputs;
    double gg = 0, ga = 0, aa = 0, stray = 0;
    /*@ loop invariant range: 0 <= e <= count;
        loop invariant gg: gg == gg_sum(c, settings, multiplier, price, e);
        loop invariant ga: ga == ga_sum(c, settings, multiplier, price, e);
        loop invariant aa: aa == aa_sum(c, settings, multiplier, e);
        loop invariant strays: stray == strays(c, settings, multiplier, e);
        loop assigns e, gg, ga, aa, stray;
        loop variant count - e; */
    for (size_t e = 0; e < count; e++) {
        ref_gradient_sums term = entry_terms(c, settings, multiplier, price, e / c.inputs, e % c.inputs);
        gg += term.gg;
        ga += term.ga;
        aa += term.aa;
        stray += term.strays;
    }
    return (ref_gradient_sums){gg, ga, aa, stray};
}
