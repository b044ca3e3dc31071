#include "allowance.h"

#include "arithmetic.h"
#include "real_math.h"

double ref_transform_rounding(double doublings, bool single)
{
    return (8 * doublings + 32) * (single ? 0x1p-24 : 0x1p-53) + 128 * 0x1p-53;
}

double ref_with_carried(double own, const double *gains, const double *sizes, size_t count)
{
    double sum = own;
    /*@ loop invariant range: 0 <= k <= count;
        loop invariant sum: sum == own + carried(gains, sizes, k);
        loop invariant grows: sum >= own;
        loop assigns k, sum;
        loop variant count - k; */
    for (size_t k = 0; k < count; k++) {
        //@ assert next: carried(gains, sizes, k + 1) == carried(gains, sizes, k) + gains[k] * sizes[k];
        //@ assert signs: gains[k] >= 0 && sizes[k] >= 0;
        sum += gains[k] * sizes[k];
    }
    return sum;
}

double ref_point_allowance(double input_rounding, double inputs, double output_rounding, double modes,
                           double series)
{
    return input_rounding * inputs + (output_rounding + 0x1p-53 * modes) * series;
}

double ref_noise_of_mean(double noise, double count)
{
    double root = sqrt(count);
    //@ assert root: root > 0;
    return divide(noise, root);
}

double ref_spike_noise(double rounding, double height, double points)
{
    return ref_noise_of_mean(rounding * height, points);
}

double ref_round_trip_noise(double rounding, double half)
{
    return 4 * rounding * half;
}

double ref_squares_allowance(double rounding, double whole, double varying, double error, double additions)
{
    double noise = rounding * whole;
    return noise * (2 * error + noise) + 2 * rounding * varying * varying +
           0x1p-52 * (additions + 8) * whole * whole;
}

double ref_mse_allowance(double of_squares, double values)
{
    return divide(of_squares, values) + REF_LEAST_SQUARE;
}

double ref_rms_allowance(double reach, double terms, double rms)
{
    return reach + terms * 0x1p-52 * rms + 0x1p-511;
}

double ref_sum_allowance(double terms, double size)
{
    return (terms + 6) * 0x1p-52 * size + 0x1p-1022;
}
