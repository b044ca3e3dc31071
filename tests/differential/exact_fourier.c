#include "exact_fourier.h"
#include <mpfr.h>
#include <stdlib.h>

#define NEAREST MPFR_RNDN
#define NUMBER(name)                                                                                         \
    MPFR_DECL_INIT(name, 160);                                                                               \
    mpfr_set_zero(name, 1)

static void add_product(mpfr_t sum, const mpfr_t a, double b)
{
    NUMBER(product);
    mpfr_mul_d(product, a, b, NEAREST);
    mpfr_add(sum, sum, product, NEAREST);
}

static void wave_at(ref_grid grid, ref_frequency m, int x, mpfr_t cosine, mpfr_t sine)
{
    NUMBER(turns);
    NUMBER(value);
    for (int a = grid.axes - 1; a >= 0; a--) {
        mpfr_set_d(value, grid.offset[a], NEAREST);
        mpfr_add_si(value, value, x % grid.extent[a], NEAREST);
        mpfr_div_si(value, value, grid.extent[a], NEAREST);
        add_product(turns, value, m.along[a]);
        x /= grid.extent[a];
    }
    mpfr_const_pi(value, NEAREST);
    mpfr_mul(value, value, turns, NEAREST);
    mpfr_mul_si(value, value, 2, NEAREST);
    mpfr_sin_cos(sine, cosine, value, NEAREST);
}

static double mean_of(mpfr_t sum, int count)
{
    mpfr_div_si(sum, sum, count, NEAREST);
    return mpfr_get_d(sum, NEAREST);
}

ref_complex exact_coefficient(ref_grid grid, ref_frequency m, const double *field, int points)
{
    NUMBER(cosine);
    NUMBER(sine);
    NUMBER(re);
    NUMBER(im);
    for (int x = 0; x < points; x++) {
        wave_at(grid, m, x, cosine, sine);
        add_product(re, cosine, field[x]);
        add_product(im, sine, -field[x]);
    }
    double weight = 1;
    for (int a = 0; a < grid.axes; a++)
        if (2 * abs(m.along[a]) >= grid.extent[a])
            weight *= 2 * abs(m.along[a]) == grid.extent[a] ? 0.5 : 0;
    return (ref_complex){weight * mean_of(re, points), weight * mean_of(im, points)};
}

double exact_mean_square(const double *field, int points, bool centred)
{
    NUMBER(centre);
    NUMBER(deviation);
    NUMBER(sum);
    for (int x = 0; centred && x < points; x++)
        mpfr_add_d(centre, centre, field[x], NEAREST);
    mpfr_div_si(centre, centre, points, NEAREST);
    for (int x = 0; x < points; x++) {
        mpfr_sub_d(deviation, centre, field[x], NEAREST);
        mpfr_fma(sum, deviation, deviation, sum, NEAREST);
    }
    return mean_of(sum, points);
}

double exact_series(ref_grid grid, const ref_frequency *modes, const ref_complex *spectrum, int count, int x)
{
    NUMBER(cosine);
    NUMBER(sine);
    NUMBER(sum);
    for (int k = 0; k < count; k++) {
        wave_at(grid, modes[k], x, cosine, sine);
        add_product(sum, cosine, spectrum[k].re);
        add_product(sum, sine, -spectrum[k].im);
    }
    return mpfr_get_d(sum, NEAREST);
}

ref_complex exact_affine(const ref_complex *row, const ref_complex *input, int count, ref_complex bias)
{
    NUMBER(part);
    NUMBER(re);
    NUMBER(im);
    mpfr_set_d(re, bias.re, NEAREST);
    mpfr_set_d(im, bias.im, NEAREST);
    for (int j = 0; j < count; j++) {
        mpfr_set_d(part, row[j].re, NEAREST);
        add_product(re, part, input[j].re);
        add_product(im, part, input[j].im);
        mpfr_set_d(part, row[j].im, NEAREST);
        add_product(re, part, -input[j].im);
        add_product(im, part, input[j].re);
    }
    return (ref_complex){mpfr_get_d(re, NEAREST), mpfr_get_d(im, NEAREST)};
}

static double part_of(ref_complex z, bool imaginary)
{
    return imaginary ? z.im : z.re;
}

/* Adds `sign` times the moment of one part of x with one part of y. */
static void add_moment(mpfr_t sum, double sign, const ref_complex *x, bool x_part, const ref_complex *y,
                       bool y_part, int count, bool centred)
{
    NUMBER(centre);
    NUMBER(deviation);
    for (int i = 0; centred && i < count; i++)
        mpfr_add_d(centre, centre, part_of(x[i], x_part), NEAREST);
    mpfr_div_si(centre, centre, count, NEAREST);
    for (int i = 0; i < count; i++) {
        mpfr_d_sub(deviation, part_of(x[i], x_part), centre, NEAREST);
        add_product(sum, deviation, sign * part_of(y[i], y_part));
    }
}

ref_complex exact_moment(const ref_complex *x, const ref_complex *y, int count, bool centred)
{
    NUMBER(re);
    NUMBER(im);
    add_moment(re, 1, x, false, y, false, count, centred);
    add_moment(re, 1, x, true, y, true, count, centred);
    add_moment(im, 1, x, true, y, false, count, centred);
    add_moment(im, -1, x, false, y, true, count, centred);
    return (ref_complex){mpfr_get_d(re, NEAREST), mpfr_get_d(im, NEAREST)};
}
