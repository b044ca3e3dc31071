/* The plane_kernels. The compiler vectorises these loops. */

static void add_and_clear(size_t length, double *restrict terms, double *restrict sums)
{
    for (size_t i = 0; i < length; i++) {
        sums[i] += terms[i];
        terms[i] = 0;
    }
}

static void add_power(size_t length, const double *restrict a, double *restrict sums)
{
    for (size_t re = 0, im = length; re < length; re++, im++)
        sums[re] += a[re] * a[re] + a[im] * a[im];
}

static inline void add_pair_terms(double a_re, double a_im, double b_re, double b_im, size_t length,
                                  double *sums)
{
    sums[0] = sums[0] + a_re * a_re + a_im * a_im;
    sums[length] = sums[length] + b_re * b_re + b_im * b_im;
    sums[2 * length] = sums[2 * length] + b_re * a_re + b_im * a_im;
    sums[3 * length] = sums[3 * length] + b_im * a_re - b_re * a_im;
}

static void add_pair(size_t length, const double *planes, double *sums)
{
#pragma omp simd
    for (size_t i = 0; i < length; i++)
        add_pair_terms(planes[i], planes[length + i], planes[2 * length + i], planes[3 * length + i], length,
                       sums + i);
}

static void add_correlation(size_t length, const double *a, const double *b, double *sums)
{
#pragma omp simd
    for (size_t re = 0; re < length; re++) {
        size_t im = length + re;
        double a_re = a[re], a_im = a[im], b_re = b[re], b_im = b[im];
        sums[re] += a_re * b_re + a_im * b_im;
        sums[im] += a_im * b_re - a_re * b_im;
    }
}

static void add_product(size_t length, const double *a, const double *b, double *sums)
{
#pragma omp simd
    for (size_t re = 0; re < length; re++) {
        size_t im = length + re;
        double a_re = a[re], a_im = a[im], b_re = b[re], b_im = b[im];
        sums[re] += a_re * b_re - a_im * b_im;
        sums[im] += a_im * b_re + a_re * b_im;
    }
}

static void multiply(size_t length, const double *factors, double *a)
{
#pragma omp simd
    for (size_t re = 0; re < length; re++) {
        size_t im = length + re;
        double a_re = a[re], a_im = a[im], f_re = factors[re], f_im = factors[im];
        a[re] = a_re * f_re - a_im * f_im;
        a[im] = a_im * f_re + a_re * f_im;
    }
}

static void update_mean(size_t length, double share, double weight, double *restrict mean, double *restrict a)
{
    for (size_t i = 0; i < length; i++) {
        double gap = a[i] - mean[i];
        mean[i] += share * gap;
        a[i] = weight * gap;
    }
}

#include "simd/paired_spectra.inc"
#include "simd/profiles.inc"

static const plane_kernels plane_loops = {
    add_and_clear,         add_power,    add_pair,     add_correlation,
    add_product,           multiply,     update_mean,  {gaussian, matern, rational},
    add_conjugates,        pair_spectra, part_spectra, {gaussian, matern_pull, rational_pull},
    add_conjugate_numbers, sum_products};
