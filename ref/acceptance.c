#include "acceptance.h"

#include "channels.h"
#include "residual.h"

/*@ requires channels: valid_channels(c) && j < c.inputs;
    terminates \true;
    assigns \nothing;
    ensures value: \result == noise_share(c, settings, j); */
static double noise_share_of(ref_channels c, ref_settings settings, size_t j)
{
    double power = ref_input_power(c, settings, j);
    if (power <= c.threshold[j])
        return 0;
    //@ assert divisor: power > 0;
    return c.threshold[j] / power;
}

double ref_rank_cutoff(ref_channels c, ref_settings settings)
{
    double cutoff = 0x1.c25c268497682p-44; /* 1e-13 */
    /*@ loop invariant range: 0 <= j <= c.inputs;
        loop invariant largest: cutoff == rank_cutoff(c, settings, j);
        loop invariant sign: cutoff > 0;
        loop assigns j, cutoff;
        loop variant c.inputs - j; */
    for (size_t j = 0; j < c.inputs; j++) {
        double ratio = noise_share_of(c, settings, j);
        //@ assert next: rank_cutoff(c, settings, j + 1) == \max(cutoff, ratio);
        if (ratio > cutoff)
            cutoff = ratio;
    }
    return cutoff;
}

/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier) && valid_settings(settings);
    requires bias: \valid_read(bias + (0 .. c.outputs - 1));
    terminates \true;
    assigns \nothing;
    ensures verdict: \result != 0 <==> nearly_optimal(c, settings, multiplier, bias, price); */
static bool accepts_at(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                       const ref_complex *bias, double price)
{
    ref_residual residual = ref_optimality_residual(c, settings, multiplier, bias, price);
    double tolerance = 2 * ref_rank_cutoff(c, settings) * (double)c.outputs;
    return residual.gradient + residual.bias <= tolerance && residual.bound <= 0x1p-32 &&
           residual.strays == 0;
}

bool ref_accepts(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                 const ref_complex *bias)
{
    return accepts_at(c, settings, multiplier, bias, 0) ||
           accepts_at(c, settings, multiplier, bias, ref_bound_price(c, settings, multiplier));
}
