#include "acceptance.h"

#include "arithmetic.h"
#include "channels.h"
#include "moments.h"
#include "real_math.h"

double ref_noise_share(ref_channels c, ref_settings settings, size_t j)
{
    const double least = 0x1.c25c268497682p-44; /* 1e-13 */
    double share = divide(c.threshold[j], ref_input_power(c, settings, j));
    return share > least ? share : least;
}

/* Dividing comes first, so that channels of extreme size neither overflow nor underflow. */
/*@ requires unit: unit > 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result * (unit * unit) == square(re, im); */
static double square_in_units(double re, double im, double unit)
{
    double x = divide(re, unit), y = divide(im, unit);
    //@ assert parts: x * unit == re && y * unit == im;
    return x * x + y * y;
}

/*@ requires signs: power > 0 && share > 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == over_noise(gradient.re, gradient.im, power, share); */
static double square_over_noise(ref_complex gradient, double power, double share)
{
    double size = sqrt(power);
    //@ assert root: size > 0 && size * size == power;
    double relative = square_in_units(gradient.re, gradient.im, size);
    //@ assert relative: relative == square(gradient.re, gradient.im) / power;
    return divide(relative, share);
}

/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier) && o < c.outputs;
    terminates \true;
    assigns \nothing;
    ensures verdict: \result != 0 <==> accepted_row(c, settings, multiplier, price, o); */
static bool accepts_row(ref_channels c, ref_settings settings, const ref_complex *multiplier, double price,
                        size_t o)
{
    double misfit = 0;
    /*@ loop invariant range: 0 <= j <= c.inputs;
        loop invariant misfit: misfit == row_misfit(c, settings, multiplier, price, o, j);
        loop invariant zeros: \forall integer k; 0 <= k < j ==> admissible_entry(c, settings, multiplier, o, k);
        loop assigns j, misfit;
        loop variant c.inputs - j; */
    for (size_t j = 0; j < c.inputs; j++) {
        const ref_complex *entry = &multiplier[ref_cell(c, c.outputs, o, j)];
        double power = ref_input_power(c, settings, j);
        /*@ assert next: row_misfit(c, settings, multiplier, price, o, j + 1) ==
              misfit + entry_misfit(c, settings, multiplier, price, o, j); */
        /*@ assert zero: admissible_entry(c, settings, multiplier, o, j) <==>
              power > c.threshold[j] || (entry->re == 0 && entry->im == 0); */
        if (power > c.threshold[j])
            misfit += square_over_noise(ref_gradient(c, settings, multiplier, price, o, j), power,
                                        ref_noise_share(c, settings, j));
        else if (entry->re != 0 || entry->im != 0)
            return false;
    }
    return misfit <= 1.5 * ref_moment(c.power[o], settings.bias).re;
}

/*@ requires matrix: \valid_read(multiplier + (0 .. count - 1)) && bound > 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result * (bound * bound) == frobenius2(multiplier, count); */
static double share_of_bound(const ref_complex *multiplier, size_t count, double bound)
{
    double share = 0;
    /*@ loop invariant range: 0 <= e <= count;
        loop invariant sum: share * (bound * bound) == frobenius2(multiplier, e);
        loop assigns e, share;
        loop variant count - e; */
    for (size_t e = 0; e < count; e++) {
        /*@ assert next: frobenius2(multiplier, e + 1) ==
              frobenius2(multiplier, e) + square(multiplier[e].re, multiplier[e].im); */
        share += square_in_units(multiplier[e].re, multiplier[e].im, bound);
    }
    return share;
}

/*@ requires matrix: \valid_read(multiplier + (0 .. count - 1)) && valid_settings(settings);
    terminates \true;
    assigns \nothing;
    ensures verdict: \result != 0 <==> accepted_size(frobenius2(multiplier, count), settings, price, power); */
static bool accepts_size(const ref_complex *multiplier, size_t count, ref_settings settings, double price,
                         double power)
{
    if (!settings.bounded)
        return price == 0;
    double bound = settings.bound, share = share_of_bound(multiplier, count, bound);
    double saving = price * bound * bound * (1 - share);
    //@ assert saving: saving == price * (bound * bound - frobenius2(multiplier, count));
    //@ assert within: share <= 1 + 0x1p-32 <==> frobenius2(multiplier, count) <= (1 + 0x1p-32) * (bound * bound);
    return price >= 0 && share <= 1 + 0x1p-32 && saving <= 0x1p-40 * power;
}

bool ref_accepts(ref_channels c, ref_settings settings, const ref_complex *multiplier, double price)
{
    double power = 0;
    /*@ loop invariant range: 0 <= o <= c.outputs;
        loop invariant rows: \forall integer k; 0 <= k < o ==> accepted_row(c, settings, multiplier, price, k);
        loop invariant power: power == total_power(c, settings, o);
        loop assigns o, power;
        loop variant c.outputs - o; */
    for (size_t o = 0; o < c.outputs; o++) {
        if (!accepts_row(c, settings, multiplier, price, o))
            return false;
        //@ assert next: total_power(c, settings, o + 1) == power + output_power(c, settings, o);
        power += ref_moment(c.power[o], settings.bias).re;
    }
    return accepts_size(multiplier, c.outputs * c.inputs, settings, price, power);
}
