/* The reference's judge of matrix solutions, in doubles: it passes the optimum and nothing near it. */
#include "../support/testing.h"
#include "ref/acceptance.h"
#include "ref/channels.h"
#include "ref/moments.h"
#include "ref/residual.h"
#include <math.h>

enum { P = 3, Q = 2, SAMPLES = 12 };

typedef struct {
    ref_moments gram[P * P], cross[Q * P], power[Q];
    double threshold[P];
    ref_settings settings;
    ref_complex multiplier[Q * P], bias[Q];
} matrix_case;

static const double same_units[P + Q] = {1, 1, 1, 1, 1};

static ref_channels channels_of(const matrix_case *c)
{
    return (ref_channels){P, Q, c->gram, c->cross, c->power, c->threshold};
}

static bool accepted(const matrix_case *c)
{
    return ref_accepts(channels_of(c), c->settings, c->multiplier, c->bias);
}

static void recover_biases(matrix_case *c)
{
    for (size_t o = 0; o < Q; o++)
        c->bias[o] = ref_row_bias(channels_of(c), c->settings, c->multiplier, o);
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
    recover_biases(c);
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

TEST(the_optimum_passes_and_no_entry_or_bias_may_move)
{
    for (int i = 0; i < test_cases(40); i++) {
        random_stream random = test_case("optimum", i);
        matrix_case best = random_case(&random, same_units, settings_for(i));
        descend(&best, 0, P);
        assert_true(accepted(&best));
        for (int e = 0; e < Q * P; e++) {
            matrix_case moved = best;
            moved.multiplier[e].im += 1e-5;
            recover_biases(&moved);
            assert_false(accepted(&moved));
            moved.multiplier[e].im = NAN;
            assert_false(accepted(&moved));
        }
        best.bias[i % Q].re += 1e-5;
        assert_false(accepted(&best));
    }
}

TEST(a_shrunken_matrix_passes_only_on_the_rim)
{
    for (int i = 0; i < test_cases(40); i++) {
        random_stream random = test_case("rim", i);
        matrix_case c = random_case(&random, same_units, settings_for(i));
        double price = 1 + 20 * random_uniform(&random);
        descend(&c, price, P);
        assert_near(ref_bound_price(channels_of(&c), c.settings, c.multiplier), price, 1e-10);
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
        recover_biases(&c);
        c.settings.bounded = true;
        c.settings.bound = frobenius_norm(&c);
        assert_false(accepted(&c));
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

static ref_residual residual_of_one_guess(int index, const double *units)
{
    random_stream random = test_case("units", index);
    matrix_case c = random_case(&random, units, (ref_settings){.bias = index % 2});
    for (int e = 0; e < Q * P; e++)
        c.multiplier[e].re = random_normal(&random) * units[P + e / P] / units[e % P];
    for (int o = 0; o < Q; o++)
        c.bias[o].im = random_normal(&random) * units[P + o];
    return ref_optimality_residual(channels_of(&c), c.settings, c.multiplier, c.bias, 0);
}

TEST(units_do_not_change_the_residual)
{
    const double other_units[P + Q] = {1e-30, 7, 1e40, 1e25, 3e-12};
    for (int i = 0; i < test_cases(20); i++) {
        ref_residual plain = residual_of_one_guess(i, same_units);
        ref_residual scaled = residual_of_one_guess(i, other_units);
        assert_true(plain.gradient > 0 && plain.bias > 0);
        assert_near(scaled.gradient / plain.gradient, 1, 1e-12);
        assert_near(scaled.bias / plain.bias, 1, 1e-12);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_optimum_passes_and_no_entry_or_bias_may_move),
        cmocka_unit_test(a_shrunken_matrix_passes_only_on_the_rim),
        cmocka_unit_test(scaling_the_free_optimum_back_to_the_bound_does_not_pass),
        cmocka_unit_test(an_unexcited_input_must_have_exact_zeros),
        cmocka_unit_test(units_do_not_change_the_residual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
