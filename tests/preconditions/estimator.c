/* The preconditions of the statistics, the solve and the judge of a matrix. */
#include "ref/acceptance.h"
#include "ref/channels.h"
#include "ref/excitation.h"
#include "ref/moments.h"
#include "ref/pooling.h"
#include "tests/preconditions/requires.h"
#include "tests/preconditions/settings.h"

WRAPS(ref_moments_add);
ref_moments checked_ref_moments_add(ref_moments m, ref_complex x, ref_complex y)
{
    REQUIRES(count, m.count >= 0);
    return real_ref_moments_add(m, x, y);
}

WRAPS(ref_moments_merge);
ref_moments checked_ref_moments_merge(ref_moments a, ref_moments b)
{
    REQUIRES(counts, a.count >= 0 && b.count >= 0);
    return real_ref_moments_merge(a, b);
}

WRAPS(ref_threshold);
double checked_ref_threshold(ref_energy e, ref_noise noise, size_t k)
{
    REQUIRES(signs, valid_noise(e, noise));
    return real_ref_threshold(e, noise, k);
}

static bool valid_channels(ref_channels c)
{
    if (c.inputs < 1 || c.outputs < 1 ||
        !VALID(SPAN(c.gram, TIMES(c.inputs, c.inputs)), SPAN(c.cross, TIMES(c.outputs, c.inputs)),
               SPAN(c.power, c.outputs), SPAN(c.threshold, c.inputs)))
        return false;
    for (size_t j = 0; j < c.inputs; j++)
        if (!(c.threshold[j] >= 0))
            return false;
    return true;
}

static bool valid_matrix(ref_channels c, const ref_complex *matrix)
{
    return VALID(SPAN(matrix, TIMES(c.outputs, c.inputs)));
}

WRAPS(ref_gradient);
ref_complex checked_ref_gradient(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                                 double price, size_t o, size_t j)
{
    REQUIRES(channels, valid_channels(c) && valid_matrix(c, multiplier));
    REQUIRES(entry, o < c.outputs && j < c.inputs);
    return real_ref_gradient(c, settings, multiplier, price, o, j);
}

WRAPS(ref_row_bias);
ref_complex checked_ref_row_bias(ref_channels c, ref_settings settings, const ref_complex *multiplier,
                                 size_t o)
{
    REQUIRES(channels, valid_channels(c) && valid_matrix(c, multiplier) && o < c.outputs);
    return real_ref_row_bias(c, settings, multiplier, o);
}

WRAPS(ref_noise_share);
double checked_ref_noise_share(ref_channels c, ref_settings settings, size_t j)
{
    REQUIRES(channels, valid_channels(c) && j < c.inputs && ref_input_power(c, settings, j) > 0);
    return real_ref_noise_share(c, settings, j);
}

WRAPS(ref_accepts);
bool checked_ref_accepts(ref_channels c, ref_settings settings, const ref_complex *multiplier, double price)
{
    REQUIRES(channels, valid_channels(c) && valid_matrix(c, multiplier) && valid_settings(settings));
    return real_ref_accepts(c, settings, multiplier, price);
}

static bool valid_term(ref_term t)
{
    return REF_NO_AXIS <= t.first && t.first < REF_MAX_AXES && REF_NO_AXIS <= t.second &&
           t.second < REF_MAX_AXES;
}

WRAPS(ref_pool);
ref_complex checked_ref_pool(const ref_neighbour *window, size_t count, ref_term s, ref_term t, bool centred,
                             double penalty)
{
    REQUIRES(window, VALID(SPAN(window, count)));
    REQUIRES(terms, valid_term(s) && valid_term(t));
    return real_ref_pool(window, count, s, t, centred, penalty);
}
