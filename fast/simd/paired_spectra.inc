/* The spectra of kernel regression's shifts. The compiler vectorises these loops. */

static void add_conjugates(size_t length, double a_re, double a_im, const double *b_re, const double *b_im,
                           double *sums_re, double *sums_im)
{
#pragma omp simd
    for (size_t i = 0; i < length; i++) {
        sums_re[i] += a_re * b_re[i] + a_im * b_im[i];
        sums_im[i] += a_im * b_re[i] - a_re * b_im[i];
    }
}

/* A mode may be its own opposite, so each has a loop. */
static void pair_spectra(size_t length, const double *restrict re, const double *restrict im, double *mode,
                         double *opposite)
{
    for (size_t i = 0; i < length; i += 2) {
        mode[i] = re[i] - im[i + 1];
        mode[i + 1] = re[i + 1] + im[i];
    }
    for (size_t i = 0; i < length; i += 2) {
        opposite[i] = re[i] + im[i + 1];
        opposite[i + 1] = re[i + 1] - im[i];
    }
}

static void part_spectra(size_t length, const double *mode, const double *opposite, double *restrict numbers)
{
    for (size_t pair = 0; pair < length / 2; pair++) {
        size_t i = 2 * pair;
        numbers[2 * i] = (mode[i] + opposite[i]) / 2;
        numbers[2 * i + 1] = (mode[i + 1] - opposite[i + 1]) / 2;
        numbers[2 * i + 2] = (mode[i + 1] + opposite[i + 1]) / 2;
        numbers[2 * i + 3] = (opposite[i] - mode[i]) / 2;
    }
    if (length % 2) {
        numbers[2 * length - 2] = (mode[length - 1] + opposite[length - 1]) / 2;
        numbers[2 * length - 1] = (mode[length] - opposite[length]) / 2;
    }
}

static void add_conjugate_numbers(size_t length, double a_re, double a_im, const double *b, double *sums_re,
                                  double *sums_im)
{
#pragma omp simd
    for (size_t i = 0; i < length; i++) {
        sums_re[i] += a_re * b[2 * i] + a_im * b[2 * i + 1];
        sums_im[i] += a_im * b[2 * i] - a_re * b[2 * i + 1];
    }
}

static void sum_products(size_t length, const double *a, const double *b_re, const double *b_im, double *sum)
{
    double re = 0, im = 0;
#pragma omp simd reduction(+ : re, im)
    for (size_t i = 0; i < length; i++) {
        re += a[2 * i] * b_re[i] - a[2 * i + 1] * b_im[i];
        im += a[2 * i] * b_im[i] + a[2 * i + 1] * b_re[i];
    }
    sum[0] = re;
    sum[1] = im;
}
