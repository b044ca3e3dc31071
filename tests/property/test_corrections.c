/* The arithmetic of docs/corrections.md: each corrected statement, and the counterexample to the printed one. */
#include "studies/bound/theorems.h"
#include "subject.h"
#include <stdlib.h>

enum { MOST_AXES_TRIED = 12 };
static const double ZETA_2 = M_PI * M_PI / 6, ZETA_4 = M_PI * M_PI * M_PI * M_PI / 90;

static double printed_lemma_d7(int axes)
{
    return M_PI * M_PI * pow(3, axes - 2);
}

TEST(a_shell_has_more_modes_than_printed)
{
    for (int axes = 1; axes <= OPL_MAX_AXES; axes++)
        for (int j = 1; j <= 5; j++) {
            double count = 0, printed = 2 * pow(2 * j + 1, axes - 1);
            for (size_t i = 0; i < trig_box_size(axes, SAME_ON_ALL(j)); i++)
                count += trig_shell(trig_box_mode(axes, SAME_ON_ALL(j), i)) == j;
            assert_near(count, trig_shell_size(axes, j), 0);
            assert_at_most(count, (pow(3, axes) - 1) * pow(j, axes - 1));
            assert_true(axes == 1 ? count == printed : count > printed);
        }
}

TEST(lemma_d7_holds_on_one_and_two_axes)
{
    for (int axes = 1; axes <= 2; axes++)
        for (int s = least_smoothness(axes); s <= 8; s++)
            assert_at_most(trig_lattice_sum(axes, s), printed_lemma_d7(axes) + 1e-9);
    assert_near(trig_lattice_sum(1, 1), printed_lemma_d7(1), 1e-9);
}

TEST(lemma_d7_is_false_on_three_and_four)
{
    assert_near(trig_lattice_sum(3, 2), 24 * ZETA_2 + 2 * ZETA_4, 1e-8);
    assert_near(trig_lattice_sum(3, 2), 41.643, 5e-4);
    assert_near(printed_lemma_d7(3), 29.609, 5e-4);
    assert_near(trig_lattice_sum(4, 3), 93.52, 5e-3);
    assert_near(printed_lemma_d7(4), 88.83, 5e-3);
}

TEST(lemma_d7_holds_with_the_true_count)
{
    for (int axes = 1; axes <= MOST_AXES_TRIED; axes++)
        for (int s = least_smoothness(axes); s <= axes + 4; s++)
            assert_at_most(trig_lattice_sum(axes, s), (pow(3, axes) - 1) * ZETA_2 + 1e-9);
}

/* Appendices E.2 and E.3 again, with the true sum and with the factors of 2 pi kept. */
TEST(the_constant_of_theorem_3_2_survives)
{
    for (int axes = 1; axes <= MOST_AXES_TRIED; axes++)
        for (int s = least_smoothness(axes); s <= axes + 4; s++)
            for (int grid = 6; grid <= 600; grid *= 10) {
                double sum = trig_lattice_sum(axes, s), gain = sqrt(sum) / pow(M_PI * grid, s);
                bound_terms printed = upper_bound_terms(&(bound_case){
                    .axes = axes, .smoothness = s, .norm = 1, .samples = 1, .grid = grid, .modes = 1});
                assert_at_most(gain, 1);
                assert_at_most(2 * (2 * gain + gain * gain), printed.discretization / 7);
                assert_at_most(sum / pow(2 * M_PI, 2 * s), 1.0 / 8);
                assert_at_most(3 * 2 * (1 + sum / pow(2 * M_PI, 2 * s)), printed.statistical);
            }
}

/* The expected square of the H^2 norm of a Gaussian field on two axes, over its modes up to K. */
static double expected_square_norm(double gamma, int modes)
{
    double sum = 0;
    for (size_t i = 0; i < trig_box_size(2, SAME_ON_ALL(modes)); i++) {
        trig_mode m = trig_box_mode(2, SAME_ON_ALL(modes), i);
        sum += trig_weight(2, m, 2) * pow(4 * M_PI * M_PI * (m.m[0] * m.m[0] + m.m[1] * m.m[1]) + 1, -gamma);
    }
    return sum;
}

/* Doubling K adds 2^(10 - 2 gamma) times what the last doubling added. */
TEST(gaussian_fields_are_smooth_enough_only_for_gamma_above_five)
{
    for (int gamma = 2; gamma <= 6; gamma++) {
        double sums[3];
        for (int i = 0; i < 3; i++)
            sums[i] = expected_square_norm(gamma, 32 << i);
        assert_near(log2((sums[2] - sums[1]) / (sums[1] - sums[0])), 10 - 2 * gamma, 0.1);
    }
}

/* The mean square of the H^2 norm that a backend measures on the paper's inputs, with gamma = 2. */
static double measured_square_norm(const property_case *c, int extent)
{
    enum { SAMPLES = 8 };
    opl_options options = c->options;
    random_stream seeds = c->random;
    options.seed = random_bits(&seeds);
    options.grid = (opl_per_axis){2, {extent, extent}};
    opl_source *sources[2];
    opl_view fields;
    assert_ok(opl_generate("multiplier", "{\"gamma\": 2}", SAMPLES, &options, &sources[0], &sources[1]));
    assert_ok(opl_source_read(sources[0], (size_t[3]){0}, opl_source_shape(sources[0]).extents, &fields));
    fast_grid grid = subject_grid(2, SAME_ON_ALL(extent));
    const int *box = SAME_ON_ALL(extent / 2);
    double sum = 0;
    for (ptrdiff_t i = 0; i < SAMPLES; i++) {
        const double *values = (const double *)((const char *)fields.data + i * fields.strides[0]);
        double complex *found = subject_spectrum(&c->options, &grid, values, box);
        for (size_t k = 0; k < trig_box_size(2, box); k++)
            sum += trig_weight(2, trig_box_mode(2, box, k), 2) * pow(cabs(found[k]), 2) / SAMPLES;
        free(found);
    }
    opl_source_free(sources[0]);
    opl_source_free(sources[1]);
    return sum;
}

TEST(the_papers_own_inputs_have_no_finite_b)
{
    for (property_case c = {0}; next_property_case(&c, __func__, 1) && c.axes == 1;)
        assert_near(log(measured_square_norm(&c, 33) / measured_square_norm(&c, 11)) / log(3), 6, 0.5);
}

/* Liu et al.'s equation 24, on [-1, 1]: twice a mean square is the squared norm there. */
TEST(the_constant_of_the_trigonometric_basis_is_one_over_root_two)
{
    for (property_case c = {0}; next_property_case(&c, __func__, 1) && c.axes == 1;) {
        fast_grid grid = subject_grid(1, SAME_ON_ALL(8));
        opl_model *zero = subject_model(1, SAME_ON_ALL(0), (double complex[]){0});
        const struct {
            int mode;
            double coefficient, square_norm;
        } functions[] = {{1, 0.5, 1}, {0, M_SQRT1_2, 1}, {0, 0.5, 0.5}};
        for (size_t i = 0; i < COUNT_OF(functions); i++) {
            trig u = {.axes = 1};
            trig_add(&u, (trig_mode){{functions[i].mode}}, functions[i].coefficient);
            assert_near(2 * subject_mse(&c.options, zero, &grid, &u, &u, 1), functions[i].square_norm,
                        ROUNDING);
        }
        opl_model_free(zero);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shell_has_more_modes_than_printed),
        cmocka_unit_test(lemma_d7_holds_on_one_and_two_axes),
        cmocka_unit_test(lemma_d7_is_false_on_three_and_four),
        cmocka_unit_test(lemma_d7_holds_with_the_true_count),
        cmocka_unit_test(the_constant_of_theorem_3_2_survives),
        cmocka_unit_test(gaussian_fields_are_smooth_enough_only_for_gamma_above_five),
        cmocka_unit_test(the_papers_own_inputs_have_no_finite_b),
        cmocka_unit_test(the_constant_of_the_trigonometric_basis_is_one_over_root_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
