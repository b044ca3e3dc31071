/* The error budget, on an operator whose terms are known. */
#include "kinds/coded/budget.h"
#include "tests/coded/cases.h"
#include <math.h>

enum { SAMPLES = 1000, POINTS = 16, MODES = 8 };

/* The inputs have MODES + 1 independent cosine coefficients of variance 1, and the outputs the same in reverse
 * order, plus white noise. */
static coded_budget budget_with(int modes, int output_modes, double noise_level, opl_map map)
{
    field_shape grid = uniform_line(POINTS, OPL_POINTS_CENTERED);
    opl_view codes = noise(1, EXTENTS(SAMPLES, MODES + 1)), x = zeros(EXTENTS(SAMPLES, POINTS)),
             y = noise(2, EXTENTS(SAMPLES, POINTS));
    for (int i = 0; i < SAMPLES * POINTS; i++) {
        const double *code = values_of(&codes) + i / POINTS * (MODES + 1);
        values_of(&y)[i] *= noise_level;
        for (int k = 0; k <= MODES; k++) {
            double function = k ? M_SQRT2 * cos(M_PI * k * shape_position(&grid, 0, i % POINTS)) : 1;
            values_of(&x)[i] += code[k] * function;
            values_of(&y)[i] += code[map == OPL_MAP_DIAGONAL ? k : MODES - k] * function;
        }
    }
    const opl_options *options =
        OPTIONS(.threads = 1, .map = map, .basis = ALL_AXES(OPL_BASIS_COSINE), .modes = ALL_AXES(modes),
                .output_modes = ALL_AXES(output_modes), .points = ALL_AXES(OPL_POINTS_CENTERED));
    opl_source sources[2];
    sample_pairs pairs;
    coded_budget budget;
    opl_model *model = NULL;
    assert_ok(sources_over_views(&x, &y, sources));
    assert_ok(pairs_open(&pairs, &sources[0], &sources[1], options, NULL));
    assert_ok(coded_budget_of(&pairs, options, &budget, &model));
    pairs_close(&pairs);
    opl_view last_x = some_samples(x, 800, 200), last_y = some_samples(y, 800, 200);
    opl_errors errors = {.size = sizeof errors};
    assert_ok(opl_evaluate(kept(model), &last_x, &last_y, NULL, &errors));
    assert_int_equal(model_samples(model), 800);
    assert_near(budget.terms[0] + budget.terms[1] + budget.terms[2], errors.mse, 1e-12);
    return budget;
}

static void expect_terms(const coded_budget *budget, double input, double output, double map)
{
    const double expected[CODED_TERMS] = {input, output, map};
    for (int t = 0; t < CODED_TERMS; t++)
        assert_near(budget->terms[t], expected[t], 4 * budget->standard_errors[t] + 1e-12);
    assert_at_most(budget->standard_errors[budget->dominant], 0.1 * expected[budget->dominant]);
}

TEST(a_small_input_code_is_blamed)
{
    coded_budget budget = budget_with(1, MODES, 0, OPL_MAP_LINEAR);
    expect_terms(&budget, 7, 0, 0);
    assert_near(budget.input_unresolved, 7.0 / 9, 0.05);
    assert_string_equal(budget.raise, "modes");
}

TEST(a_small_output_code_is_blamed)
{
    coded_budget budget = budget_with(MODES, 3, 0, OPL_MAP_LINEAR);
    expect_terms(&budget, 0, 5, 0);
    assert_string_equal(budget.raise, "output-modes");
    budget = budget_with(3, 3, 0, OPL_MAP_DIAGONAL);
    expect_terms(&budget, 0, 5, 0);
    assert_string_equal(budget.raise, "modes");
}

TEST(noise_inside_the_code_is_the_maps)
{
    coded_budget budget = budget_with(MODES, POINTS - 1, 2, OPL_MAP_LINEAR);
    expect_terms(&budget, 0, 0, 4 * (1 + 9.0 / 800));
    assert_int_equal(budget.dominant, CODED_MAP);
    assert_null(budget.raise);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_small_input_code_is_blamed),
        API_TEST(a_small_output_code_is_blamed),
        API_TEST(noise_inside_the_code_is_the_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
