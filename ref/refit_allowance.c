#include "refit_allowance.h"

#include "allowance.h"
#include "arithmetic.h"
#include "real_math.h"

bool ref_underflows(double energy, double samples)
{
    return energy < REF_LEAST_SQUARE * samples;
}

/*@ requires sign: samples >= 0;
    terminates \true;
    assigns \nothing;
    ensures value: \result == known_square(square, energy, samples, output);
    ensures sign: \result >= 0; */
static double square_or_bound(double square, double energy, double samples, bool output)
{
    if (output && ref_underflows(energy, samples))
        return REF_LEAST_SQUARE * samples;
    return square < 0 ? 0 : square;
}

ref_measure ref_measure_channel(ref_channel_sums sums, double samples, double rounding, bool output)
{
    double size = sqrt(square_or_bound(sums.power, sums.energy, samples, output));
    double varying = sqrt(square_or_bound(sums.spread, sums.energy, samples, output));
    double whole = sqrt(sums.energy);
    //@ assert roots: size >= 0 && varying >= 0 && whole >= 0;
    return (ref_measure){size, rounding * varying + 0x1p-53 * (8 * whole + samples * size), 0};
}

double ref_window_size(double of_mode, double left, double noise)
{
    return (left > of_mode ? left : of_mode) + noise;
}

bool ref_near_threshold(double size, double noise, double threshold)
{
    double edge = sqrt(threshold);
    return size > edge / 2 && size - edge < noise && edge - size < noise;
}

bool ref_far_below_threshold(double power, double threshold)
{
    return 4 * power < threshold;
}

double ref_window_rounding(double additions, double damping)
{
    return 0x1p-52 * additions + damping;
}

double ref_gradient_allowance(ref_measure input, ref_measure row, double rounding)
{
    return input.noise * row.size + input.size * row.noise + rounding * input.bulk * row.bulk;
}

double ref_pull_of_bound(double cross, double curvature, double bound, double distance)
{
    double excess = cross - curvature * bound, share = divide(distance, bound);
    //@ assert share: share >= 0;
    return (excess > 0 ? excess : 0) * share / 2;
}
