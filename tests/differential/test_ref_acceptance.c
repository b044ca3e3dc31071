/* The reference's judge of matrix solutions, in doubles: it passes the optimum and nothing near it. */
#include "../support/testing.h"
#include "ref/acceptance.h"
#include "ref/channels.h"
#include "ref/moments.h"
#include <math.h>

enum { P = 3, Q = 2, SAMPLES = 12 };

typedef struct {
    ref_moments gram[P * P], cross[Q * P], power[Q];
    double threshold[P];
    ref_settings settings;
    ref_complex multiplier[Q * P];
    double price;
} matrix_case;

static const double same_units[P + Q] = {1, 1, 1, 1, 1};

static ref_channels channels_of(const matrix_case *c)
{
    return (ref_channels){P, Q, c->gram, c->cross, c->power, c->threshold};
}

static bool accepted(const matrix_case *c)
{
    return ref_accepts(channels_of(c), c->settings, c->multiplier, c->price);
}

static matrix_case random_case(random_stream *random, const double *units, ref_settings settings)
{
    matrix_case c = {.settings = settings};
    for (int i = 0; i < SAMPLES; i++) {
        ref_complex z[P + Q];
        for (int k = 0; k < P + Q; k++) {
            z[k].re = units[k] * (random_normal(random) + 0.5);
            z[k].im = units[k] * random_normal(random);
        }
        for (int e = 0; e < P * P; e++)
            c.gram[e] = ref_moments_add(c.gram[e], z[e / P], z[e % P]);
        for (int e = 0; e < Q * P; e++)
            c.cross[e] = ref_moments_add(c.cross[e], z[P + e / P], z[e % P]);
        for (int o = 0; o < Q; o++)
            c.power[o] = ref_moments_add(c.power[o], z[P + o], z[P + o]);
    }
    return c;
}

/* Gauss-Seidel on the first `inputs` columns, which shares nothing with the fast solver. */
static void descend(matrix_case *c, double price, size_t inputs)
{
    ref_channels channels = channels_of(c);
    for (int sweep = 0; sweep < 400; sweep++)
        for (size_t o = 0; o < Q; o++)
            for (size_t j = 0; j < inputs; j++) {
                ref_complex g = ref_gradient(channels, c->settings, c->multiplier, price, o, j);
                double curvature =
                    ref_input_power(channels, c->settings, j) + SAMPLES * c->settings.ridge + price;
                c->multiplier[o * P + j].re -= g.re / curvature;
                c->multiplier[o * P + j].im -= g.im / curvature;
            }
    c->price = price;
}

static double frobenius_norm(const matrix_case *c)
{
    double norm = 0;
    for (int e = 0; e < Q * P; e++)
        norm = hypot(norm, hypot(c->multiplier[e].re, c->multiplier[e].im));
    return norm;
}

static ref_settings settings_for(int index)
{
    return (ref_settings){.ridge = index & 1 ? 0.3 : 0, .bias = index & 2};
}

TEST(the_optimum_passes_and_no_entry_may_move)
{
    for (int i = 0; i < test_cases(40); i++) {
        random_stream random = test_case("optimum", i);
        matrix_case best = random_case(&random, same_units, settings_for(i));
        descend(&best, 0, P);
        assert_true(accepted(&best));
        for (int e = 0; e < Q * P; e++) {
            matrix_case moved = best;
            moved.multiplier[e].im += 1e-5;
            assert_false(accepted(&moved));
            moved.multiplier[e].im = NAN;
            assert_false(accepted(&moved));
        }
    }
}

TEST(a_shrunken_matrix_passes_only_on_the_rim)
{
    for (int i = 0; i < test_cases(40); i++) {
        random_stream random = test_case("rim", i);
        matrix_case c = random_case(&random, same_units, settings_for(i));
        double price = 1 + 20 * random_uniform(&random);
        descend(&c, price, P);
        assert_false(accepted(&c));
        c.settings.bounded = true;
        for (int side = -1; side <= 1; side++) {
            c.settings.bound = frobenius_norm(&c) * (1 + side * 1e-8);
            assert_int_equal(accepted(&c), side == 0);
        }
    }
}

TEST(scaling_the_free_optimum_back_to_the_bound_does_not_pass)
{
    for (int i = 0; i < test_cases(40); i++) {
        random_stream random = test_case("scaled", i);
        matrix_case c = random_case(&random, same_units, settings_for(i));
        descend(&c, 0, P);
        for (int e = 0; e < Q * P; e++)
            c.multiplier[e] = (ref_complex){c.multiplier[e].re / 2, c.multiplier[e].im / 2};
        c.settings.bounded = true;
        c.settings.bound = frobenius_norm(&c);
        for (int step = 0; step < 400; step++) {
            c.price = step / 4.0;
            assert_false(accepted(&c));
        }
    }
}

TEST(an_unexcited_input_must_have_exact_zeros)
{
    random_stream random = test_case("unexcited", 0);
    matrix_case c = random_case(&random, same_units, settings_for(0));
    descend(&c, 0, P - 1);
    assert_false(accepted(&c));
    c.threshold[P - 1] = ref_input_power(channels_of(&c), c.settings, P - 1);
    assert_true(accepted(&c));
    c.multiplier[P - 1].im = 1e-300;
    assert_false(accepted(&c));
}

TEST(units_do_not_change_the_verdict)
{
    const double units[P + Q] = {1e-140, 7, 1e140, 1e140, 3e-140};
    for (int i = 0; i < test_cases(20); i++) {
        random_stream random = test_case("units", i);
        matrix_case best = random_case(&random, units, (ref_settings){.bias = i % 2});
        descend(&best, 0, P);
        assert_true(accepted(&best));
        for (int e = 0; e < Q * P; e++) {
            matrix_case moved = best;
            moved.multiplier[e].re += 1e-5 * units[P + e / P] / units[e % P];
            assert_false(accepted(&moved));
        }
    }
}

/* Two samples, of two real inputs and then an output. Only the second input has a threshold. */
static bool accepts_pair(const double samples[2][3], double threshold, double first, double second)
{
    ref_moments gram[4] = {0}, cross[2] = {0}, power = {0};
    for (int i = 0; i < 2; i++) {
        ref_complex z[3] = {{samples[i][0], 0}, {samples[i][1], 0}, {samples[i][2], 0}};
        for (int e = 0; e < 4; e++)
            gram[e] = ref_moments_add(gram[e], z[e / 2], z[e % 2]);
        for (int j = 0; j < 2; j++)
            cross[j] = ref_moments_add(cross[j], z[2], z[j]);
        power = ref_moments_add(power, z[2], z[2]);
    }
    ref_channels channels = {2, 1, gram, cross, &power, (double[]){0, threshold}};
    return ref_accepts(channels, (ref_settings){0}, (ref_complex[]){{first, 0}, {second, 0}}, 0);
}

TEST(a_weak_input_loosens_the_tolerance_for_no_other)
{
    const double samples[2][3] = {{1, 0, 1}, {0, 1e-7, 0}}, weak_power = 1e-14;
    assert_false(accepts_pair(samples, weak_power / 1.9, 0, 0));
    assert_false(accepts_pair(samples, weak_power / 100, 0.86, 0));
    assert_false(accepts_pair(samples, weak_power / 1.9, 1 - 1e-6, 0));
    assert_true(accepts_pair(samples, weak_power / 1.9, 1, 0));
}

/* The inputs' difference has an eigenvalue of 1.8e-13, and explains the output. */
TEST(a_direction_just_above_the_noise_must_be_used)
{
    const double samples[2][3] = {{1, 1, 0}, {3e-7, -3e-7, 1}};
    assert_false(accepts_pair(samples, 0, 0, 0));
    assert_true(accepts_pair(samples, 0, 1 / 6e-7, -1 / 6e-7));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_optimum_passes_and_no_entry_may_move),
        cmocka_unit_test(a_shrunken_matrix_passes_only_on_the_rim),
        cmocka_unit_test(scaling_the_free_optimum_back_to_the_bound_does_not_pass),
        cmocka_unit_test(an_unexcited_input_must_have_exact_zeros),
        cmocka_unit_test(units_do_not_change_the_verdict),
        cmocka_unit_test(a_weak_input_loosens_the_tolerance_for_no_other),
        cmocka_unit_test(a_direction_just_above_the_noise_must_be_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
