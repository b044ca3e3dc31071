/* Subedi and Tewari's Lemmas D.1 to D.4, on coefficients that a backend measures. Each is tested as printed,
 * and in its sharp form together with a field that reaches it. */
#include "subject.h"
#include <stdlib.h>

static const int reaches[OPL_MAX_AXES] = {200, 8, 3, 2};

/* Rounding in a coefficient is magnified by the largest weight, which stays below 1e13 here. */
static const double SLACK = 1 + 1e-8;

typedef struct {
    int s, modes;     /* the paper's s and K */
    double largest;   /* D.1: the greatest (2 pi |m|)^s |c_m| */
    double printed;   /* D.2: the sum of (1 + |m|^2s) |c_m|^2 */
    double sharp;     /* the same with (2 pi |m|)^2s */
    double tail;      /* D.3: the sum beyond K of |c_m|^2 */
    double tail_size; /* D.4: the sum beyond K of |c_m| */
    double dual;      /* the root of the sum beyond K of 1 / weight */
} measures;

static measures measure(const property_case *c, const trig *u, int s, int modes)
{
    const int *box = SAME_ON_ALL(reaches[c->axes - 1]);
    fast_grid grid = subject_grid(c->axes, SAME_ON_ALL(2 * box[0] + 1));
    double complex *found = subject_spectrum_of(&c->options, &grid, u, box);
    measures sums = {.s = s, .modes = modes};
    for (size_t i = 0; i < trig_box_size(c->axes, box); i++) {
        trig_mode m = trig_box_mode(c->axes, box, i);
        double size = cabs(found[i]), shell = trig_shell(m), beyond = shell > modes;
        sums.largest = fmax(sums.largest, pow(2 * M_PI * shell, s) * size);
        sums.printed += (1 + pow(shell, 2 * s)) * size * size;
        sums.sharp += (1 + pow(2 * M_PI * shell, 2 * s)) * size * size;
        sums.tail += beyond * size * size;
        sums.tail_size += beyond * size;
        sums.dual += beyond / trig_weight(c->axes, m, s);
    }
    sums.dual = sqrt(sums.dual);
    free(found);
    return sums;
}

static int random_modes_kept(property_case *c)
{
    return 1 + (int)random_below(&c->random, size_min(10, (size_t)reaches[c->axes - 1] - 1));
}

static measures of_a_random_field(property_case *c)
{
    int s = least_smoothness(c->axes) + c->index % 2;
    trig u = trig_random(&c->random, c->axes, 1 + 4 * c->index % 40, reaches[c->axes - 1], s);
    return measure(c, &u, s, random_modes_kept(c));
}

/* The first wave beyond K, along one axis. */
static measures of_one_wave(property_case *c)
{
    int s = least_smoothness(c->axes) + c->index % 2, modes = random_modes_kept(c);
    trig u = trig_unit_wave(c->axes, modes + 1, s);
    return measure(c, &u, s, modes);
}

/* The norm that the other tests trust, against its definition: the mean squares of all the derivatives. */
TEST(the_norm_is_that_of_section_2_3)
{
    FOR_CASES(c, 1)
    {
        int s = c.axes < 3 ? 2 : 1;
        trig u = trig_random(&c.random, c.axes, 4, 2, s);
        fast_grid grid = subject_grid(c.axes, SAME_ON_ALL(5));
        size_t points = fourier_grid_points(&grid);
        double sum = 0;
        for (int orders = 0; orders < (int)pow(s + 1, c.axes); orders++) {
            trig derivative = u;
            for (int a = 0, rest = orders; a < c.axes; a++, rest /= s + 1)
                for (int i = 0; i < u.count * (rest % (s + 1)); i++)
                    derivative.values[i % u.count] *= 2 * M_PI * I * u.modes[i % u.count].m[a];
            double *values = subject_fields(&derivative, 1, &grid);
            for (size_t j = 0; j < points; j++)
                sum += values[j] * values[j] / (double)points;
            free(values);
        }
        assert_near(sum, 1, ROUNDING);
    }
}

/* A real field shares its norm between m and -m, so the sharp constant is the printed one over sqrt(2). */
TEST(lemma_d1_bounds_each_coefficient)
{
    FOR_CASES(c, 6)
    {
        assert_at_most(of_a_random_field(&c).largest, M_SQRT1_2 * SLACK);
        assert_near(of_one_wave(&c).largest, M_SQRT1_2, 0.005);
    }
}

TEST(lemma_d2_bounds_the_weighted_sum)
{
    FOR_CASES(c, 6)
    {
        measures sums = of_a_random_field(&c);
        assert_at_most(sums.printed, SLACK);
        assert_at_most(sums.sharp, SLACK);
        assert_near(of_one_wave(&c).sharp, 1, 0.007);
    }
}

/* The proof bounds the sum by one derivative, but which axis is the largest depends on the mode. */
TEST(lemma_d2_needs_the_derivatives_along_every_axis)
{
    FOR_CASES(c, 1)
    {
        trig u = {.axes = c.axes};
        for (int a = 0; a < c.axes; a++) {
            trig_mode m = {{0}};
            m.m[a] = 1;
            trig_add(&u, m, M_SQRT1_2);
        }
        double one_derivative = pow(2 * M_PI, 2), mean_square = c.axes;
        assert_near(measure(&c, &u, 1, 0).sharp - mean_square, c.axes * one_derivative, 1e-9);
    }
}

TEST(lemma_d3_bounds_the_energy_beyond_k)
{
    FOR_CASES(c, 6)
    {
        measures sums = of_a_random_field(&c), wave = of_one_wave(&c);
        assert_at_most(sums.tail, pow(sums.modes, -2 * sums.s));
        assert_at_most(sums.tail, SLACK * pow(2 * M_PI * (sums.modes + 1), -2 * sums.s));
        assert_near(wave.tail * pow(2 * M_PI * (wave.modes + 1), 2 * wave.s), 1, 0.007);
    }
}

/* The true count of a shell is at most (3^d - 1) j^(d - 1), so the printed statement stands. */
static double lemma_d4(int axes, const measures *sums, double count)
{
    return sqrt(count / (2 * sums->s - axes) * pow(sums->modes, axes - 2 * sums->s));
}

TEST(lemma_d4_bounds_the_sum_of_sizes_beyond_k)
{
    FOR_CASES(c, 6)
    {
        measures sums = of_a_random_field(&c);
        double with_two_pi = lemma_d4(c.axes, &sums, pow(3, c.axes) - 1) / pow(2 * M_PI, sums.s);
        assert_at_most(sums.tail_size, lemma_d4(c.axes, &sums, pow(3, c.axes)));
        assert_at_most(sums.tail_size, SLACK * sums.dual + ROUNDING);
        assert_at_most(sums.dual, with_two_pi);
    }
}

/* Coefficients of 1 / weight make Cauchy and Schwarz's inequality an equality. */
TEST(lemma_d4_is_reached)
{
    FOR_CASES(c, 1)
    {
        int s = least_smoothness(c.axes), modes = c.axes == 1 ? 10 : 1;
        const int *box = SAME_ON_ALL(reaches[c.axes - 1]);
        trig u = {.axes = c.axes};
        for (size_t i = 0; i < trig_box_size(c.axes, box) / 2; i++) {
            trig_mode m = trig_box_mode(c.axes, box, i);
            if (trig_shell(m) > modes)
                trig_add(&u, m, 1 / trig_weight(c.axes, m, s));
        }
        trig_scale(&u, 1 / trig_norm(&u, s));
        measures sums = measure(&c, &u, s, modes);
        assert_near(sums.tail_size / sums.dual, 1, 1e-9);
        if (c.axes == 1)
            assert_near(sums.tail_size / (lemma_d4(1, &sums, 2) / (2 * M_PI)), 0.95, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_norm_is_that_of_section_2_3),
        cmocka_unit_test(lemma_d1_bounds_each_coefficient),
        cmocka_unit_test(lemma_d2_bounds_the_weighted_sum),
        cmocka_unit_test(lemma_d2_needs_the_derivatives_along_every_axis),
        cmocka_unit_test(lemma_d3_bounds_the_energy_beyond_k),
        cmocka_unit_test(lemma_d4_bounds_the_sum_of_sizes_beyond_k),
        cmocka_unit_test(lemma_d4_is_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
