#include "residual.h"

#include "channels.h"
#include "gradient_sums.h"
#include "moments.h"

/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier);
    requires bias: o < c.outputs && \valid_read(bias + o);
    terminates \true;
    assigns \nothing;
    ensures value: \result == bias_term(c, settings, multiplier, bias, o); */
static double row_bias_misfit(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                              const ref_complex *bias, size_t o)
{
    ref_complex best = ref_row_bias(c, settings, multiplier, o);
    ref_complex error = {bias[o].re - best.re, bias[o].im - best.im};
    ref_moments output = c.power[o];
    double divisor = ref_inverse_root(output.count);
    //@ assert divisor: divisor > 0;
    return ref_weighted_inner(ref_inverse_root(ref_moment(output, false).re) / divisor, error, error);
}

/*@ requires readable: \valid_read(multiplier + (0 .. count - 1));
    requires settings: valid_settings(settings);
    terminates \true;
    assigns \nothing;
    ensures value: \result == bound_misfit(frobenius2(multiplier, count), settings, price); */
static double distance_to_bound(const ref_complex *multiplier, size_t count, ref_settings settings,
                                double price)
{
    double norm2 = 0;
    /*@ loop invariant range: 0 <= e <= count;
        loop invariant sum: norm2 == frobenius2(multiplier, e);
        loop assigns e, norm2;
        loop variant count - e; */
    for (size_t e = 0; e < count; e++)
        norm2 += multiplier[e].re * multiplier[e].re + multiplier[e].im * multiplier[e].im;
    //@ assert divisor: settings.bounded != 0 ==> settings.bound * settings.bound > 0;
    double excess = settings.bounded ? norm2 / (settings.bound * settings.bound) - 1 : -1;
    if (excess > 0)
        return excess;
    return price > 0 ? -excess : 0;
}

ref_residual ref_optimality_residual(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                                     const ref_complex *bias, double price)
{
    double bias_sum = 0;
    /*@ loop invariant range: 0 <= o <= c.outputs;
        loop invariant sum: bias_sum == bias_misfit(c, settings, multiplier, bias, o);
        loop assigns o, bias_sum;
        loop variant c.outputs - o; */
    for (size_t o = 0; o < c.outputs; o++)
        bias_sum += row_bias_misfit(c, settings, multiplier, bias, o);
    ref_gradient_sums sums = ref_sum_gradient(c, settings, multiplier, price);
    double bound = distance_to_bound(multiplier, c.outputs * c.inputs, settings, price);
    return (ref_residual){.gradient = sums.gg, .bias = bias_sum, .bound = bound, .strays = sums.strays};
}

double ref_bound_price(ref_channels c, ref_settings settings, const ref_complex *multiplier)
{
    ref_gradient_sums sums = ref_sum_gradient(c, settings, multiplier, 0);
    return sums.ga < 0 && sums.aa > 0 ? -sums.ga / sums.aa : 0;
}
