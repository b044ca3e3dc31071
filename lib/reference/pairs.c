#include "reference/pairs.h"

#include "ref/moments.h"

size_t ref_pair_count(size_t p, size_t q)
{
    return (p + q) * p + q;
}

channel_pair ref_pair_channels(size_t p, size_t q, size_t pair)
{
    if (pair < (p + q) * p)
        return (channel_pair){pair / p, pair % p};
    size_t output = p + (pair - (p + q) * p);
    return (channel_pair){output, output};
}

ref_moments ref_pair_load(const fast_moments *moments, size_t mode, size_t pair)
{
    size_t p = (size_t)moments->p, q = (size_t)moments->q;
    channel_pair of = ref_pair_channels(p, q, pair);
    ref_moments value = {.count = (double)moments->samples};
    if (of.x < p)
        value.comoment = ref_complex_of(moments->gram[(mode * p + of.x) * p + of.y]);
    else if (of.y < p)
        value.comoment = ref_complex_of(moments->cross[(mode * q + of.x - p) * p + of.y]);
    else
        value.comoment.re = moments->power[mode * q + of.x - p];
    if (moments->centered) {
        value.mean_x = ref_complex_of(moments->mean[mode * (p + q) + of.x]);
        value.mean_y = ref_complex_of(moments->mean[mode * (p + q) + of.y]);
    }
    return value;
}

void ref_pair_store_comoment(fast_moments *moments, size_t mode, size_t pair, ref_moments value)
{
    size_t p = (size_t)moments->p, q = (size_t)moments->q;
    channel_pair of = ref_pair_channels(p, q, pair);
    ref_complex comoment = ref_moment(value, moments->centered);
    if (of.x < p)
        moments->gram[(mode * p + of.x) * p + of.y] = complex_of_ref(comoment);
    else if (of.y < p)
        moments->cross[(mode * q + of.x - p) * p + of.y] = complex_of_ref(comoment);
    else
        moments->power[mode * q + of.x - p] = comoment.re;
}

void ref_pair_store_mean(fast_moments *moments, size_t mode, size_t pair, ref_moments value)
{
    size_t p = (size_t)moments->p, q = (size_t)moments->q;
    channel_pair of = ref_pair_channels(p, q, pair);
    if (moments->centered && of.x == of.y)
        moments->mean[mode * (p + q) + of.x] = complex_of_ref(value.mean_x);
}
