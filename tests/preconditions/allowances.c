/* The preconditions of `check`'s allowances. */
#include "ref/allowance.h"
#include "ref/discrepancy.h"
#include "ref/refit_allowance.h"
#include "tests/preconditions/requires.h"

/* A damaged model may bring a NaN here. It passes through to ref_discrepancy, and fails the model there. */
static bool are_sizes(const double *sizes, size_t count)
{
    if (!VALID(SPAN(sizes, count)))
        return false;
    for (size_t k = 0; k < count; k++)
        if (sizes[k] < 0)
            return false;
    return true;
}
#define SIZES(...)                                                                                           \
    are_sizes((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

WRAPS(ref_discrepancy);
double checked_ref_discrepancy(double difference, double allowance, double beyond)
{
    REQUIRES(fails, beyond > 1);
    return real_ref_discrepancy(difference, allowance, beyond);
}

WRAPS(ref_transform_rounding);
double checked_ref_transform_rounding(double doublings, bool single)
{
    REQUIRES(points, 0 <= doublings && doublings <= 64);
    return real_ref_transform_rounding(doublings, single);
}

WRAPS(ref_with_carried);
double checked_ref_with_carried(double own, const double *gains, const double *sizes, size_t count)
{
    REQUIRES(sizes, are_sizes(gains, count) && are_sizes(sizes, count));
    return real_ref_with_carried(own, gains, sizes, count);
}

WRAPS(ref_point_allowance);
double checked_ref_point_allowance(double input_rounding, double inputs, double output_rounding, double modes,
                                   double series)
{
    REQUIRES(signs, SIZES(input_rounding, inputs, output_rounding, modes, series));
    return real_ref_point_allowance(input_rounding, inputs, output_rounding, modes, series);
}

WRAPS(ref_noise_of_mean);
double checked_ref_noise_of_mean(double noise, double count)
{
    REQUIRES(signs, SIZES(noise) && count >= 1);
    return real_ref_noise_of_mean(noise, count);
}

WRAPS(ref_spike_noise);
double checked_ref_spike_noise(double rounding, double height, double points)
{
    REQUIRES(signs, SIZES(rounding, height) && points >= 1);
    return real_ref_spike_noise(rounding, height, points);
}

WRAPS(ref_round_trip_noise);
double checked_ref_round_trip_noise(double rounding, double half)
{
    REQUIRES(signs, SIZES(rounding, half));
    return real_ref_round_trip_noise(rounding, half);
}

WRAPS(ref_squares_allowance);
double checked_ref_squares_allowance(double rounding, double whole, double varying, double error,
                                     double additions)
{
    REQUIRES(signs, SIZES(rounding, whole, varying, error, additions));
    return real_ref_squares_allowance(rounding, whole, varying, error, additions);
}

WRAPS(ref_mse_allowance);
double checked_ref_mse_allowance(double of_squares, double values)
{
    REQUIRES(signs, SIZES(of_squares) && values >= 1);
    return real_ref_mse_allowance(of_squares, values);
}

WRAPS(ref_rms_allowance);
double checked_ref_rms_allowance(double reach, double terms, double rms)
{
    REQUIRES(signs, SIZES(reach, terms, rms));
    return real_ref_rms_allowance(reach, terms, rms);
}

WRAPS(ref_sum_allowance);
double checked_ref_sum_allowance(double terms, double size)
{
    REQUIRES(signs, SIZES(terms, size));
    return real_ref_sum_allowance(terms, size);
}

WRAPS(ref_measure_channel);
ref_measure checked_ref_measure_channel(ref_channel_sums sums, double samples, double rounding, bool output)
{
    REQUIRES(signs, SIZES(sums.spread, sums.energy, samples, rounding));
    return real_ref_measure_channel(sums, samples, rounding, output);
}

WRAPS(ref_window_size);
double checked_ref_window_size(double of_mode, double left, double noise)
{
    REQUIRES(sign, SIZES(noise));
    return real_ref_window_size(of_mode, left, noise);
}

WRAPS(ref_near_threshold);
bool checked_ref_near_threshold(double size, double noise, double threshold)
{
    REQUIRES(sign, threshold >= 0);
    return real_ref_near_threshold(size, noise, threshold);
}

WRAPS(ref_window_rounding);
double checked_ref_window_rounding(double additions, double damping)
{
    REQUIRES(signs, SIZES(additions, damping));
    return real_ref_window_rounding(additions, damping);
}

WRAPS(ref_gradient_allowance);
double checked_ref_gradient_allowance(ref_measure input, ref_measure row, double rounding)
{
    REQUIRES(signs, SIZES(input.size, input.noise, input.bulk, row.size, row.noise, row.bulk, rounding));
    return real_ref_gradient_allowance(input, row, rounding);
}

WRAPS(ref_pull_of_bound);
double checked_ref_pull_of_bound(double cross, double curvature, double bound, double distance)
{
    REQUIRES(signs, bound > 0 && SIZES(distance));
    return real_ref_pull_of_bound(cross, curvature, bound, distance);
}
