#include "fourier/moments.h"

static void add_reals(double *sums, const double *terms, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        sums[i] += terms[i];
}

/* Chan's update: what the gap between the two means adds to centred sums of mode h, and the joint mean. */
static void merge_means(fast_moments *moments, const fast_moments *other, size_t h)
{
    size_t p = (size_t)moments->p, q = (size_t)moments->q;
    double share = (double)other->samples / (double)(moments->samples + other->samples);
    double weight = (double)moments->samples * share;
    double complex *mean = moments->mean + h * (p + q);
    const double complex *other_mean = other->mean + h * (p + q);
    for (size_t i = 0; i < p + q; i++) {
        double complex gap = other_mean[i] - mean[i];
        double complex *row = i < p ? moments->gram + (h * p + i) * p : moments->cross + (h * q + i - p) * p;
        for (size_t j = 0; j < p; j++)
            row[j] += weight * (gap * conj(other_mean[j] - mean[j]));
        if (i >= p)
            moments->power[h * q + i - p] += weight * creal(gap * conj(gap));
    }
    for (size_t i = 0; i < p + q; i++)
        mean[i] = moments->samples == 0 ? other_mean[i] : mean[i] + share * (other_mean[i] - mean[i]);
}

void fast_moments_merge(fast_moments *moments, const fast_moments *other)
{
    if (other->samples == 0)
        return;
    size_t p = (size_t)moments->p, q = (size_t)moments->q, modes = moments->modes;
    add_reals((double *)moments->gram, (const double *)other->gram, 2 * modes * p * p);
    add_reals((double *)moments->cross, (const double *)other->cross, 2 * modes * q * p);
    add_reals(moments->power, other->power, modes * q);
    add_reals(moments->energy, other->energy, p + q);
    add_reals(moments->variance, other->variance, p + q);
    for (size_t h = 0; moments->centered && h < modes; h++)
        merge_means(moments, other, h);
    moments->samples += other->samples;
}
