/* Operators with known multipliers are recovered to rounding, on every kind of grid. */
#include "tests/api/samples.h"
#include <math.h>

enum { SAMPLES = 6, K = 3, WIDTH = 2 * K + 1 };
typedef double complex (*symbol)(int m1, int m2);

static double complex unchanged(int m1, int m2)
{
    (void)m1, (void)m2;
    return 1;
}

static double complex shift(int m1, int m2)
{
    return cexp(-2 * M_PI * I * (0.3 * m1 + 0.11 * m2));
}

static double complex derivative(int m1, int m2)
{
    (void)m1;
    return 2 * M_PI * I * m2;
}

static double complex heat(int m1, int m2)
{
    return exp(-0.002 * 4 * M_PI * M_PI * (m1 * m1 + m2 * m2));
}

static double position(size_t j, size_t extent, opl_points points)
{
    return ((double)j + (points == OPL_POINTS_CENTERED ? 0.5 : 0)) /
           (double)(extent - (points == OPL_POINTS_CLOSED));
}

/* The operator applied to random trigonometric polynomials of degree K, summed term by term on a grid. */
static opl_view image(symbol apply, int seed, size_t rows, size_t columns, const opl_per_axis *points)
{
    opl_view terms = noise(seed, EXTENTS(SAMPLES, WIDTH, WIDTH, 2)),
             fields = zeros(EXTENTS(SAMPLES, rows, columns));
    for (size_t k = 0; k < SAMPLES * rows * columns; k++) {
        double x = position(k / columns % rows, rows, (opl_points)points->values[0]);
        double y = position(k % columns, columns, (opl_points)points->values[1]);
        const double *term = values_of(&terms) + k / (rows * columns) * WIDTH * WIDTH * 2;
        for (int m1 = -K; m1 <= K; m1++)
            for (int m2 = -K; m2 <= K; m2++, term += 2)
                values_of(&fields)[k] +=
                    creal((term[0] + I * term[1]) * apply(m1, m2) * cexp(2 * M_PI * I * (m1 * x + m2 * y)));
    }
    return fields;
}

static void recover(symbol apply)
{
    FOR_BACKENDS (backend)
        for (int kinds = 0; kinds < 9; kinds++) {
            opl_options options = {.size = sizeof options,
                                   .backend = backend,
                                   .modes = ALL_AXES(K),
                                   .points = {2, {kinds % 3, kinds / 3}},
                                   .output_points = {2, {kinds / 3, (kinds + 1) % 3}}};
            opl_view x = image(unchanged, 1, 8, 11, &options.points),
                     y = image(apply, 1, 13, 8, &options.output_points);
            const opl_model *model = fitted(&x, &y, &options);
            for (int m = 0; m < WIDTH * WIDTH; m++)
                assert_at_most(cabs(multiplier_of(model)[m] - apply(m / WIDTH - K, m % WIDTH - K)), 1e-12);
            assert_true(checked(model, &x, &y, NULL).passed);

            /* From a new grid, onto one that is finer on one axis and too coarse for the modes on the other. */
            x = image(unchanged, 2, 10, 9, &options.points);
            y = predicted(model, &x, OPTIONS(.backend = backend, .grid = {2, {21, 3}}));
            opl_view expected = image(apply, 2, 21, 3, &options.output_points);
            assert_at_most(largest_difference(&y, &expected), 1e-11);
        }
}

TEST(a_shift_is_recovered)
{
    recover(shift);
}

TEST(a_derivative_is_recovered)
{
    recover(derivative);
}

TEST(heat_flow_is_recovered)
{
    recover(heat);
}

TEST(a_training_grid_keeps_the_positions_of_its_points)
{
    for (int points = OPL_POINTS_PERIODIC; points <= OPL_POINTS_CENTERED; points++) {
        size_t ends = points == OPL_POINTS_CLOSED;
        opl_options options = {.size = sizeof options, .points = {2, {points, points}}, .modes = ALL_AXES(K)};
        options.train_grid = (opl_per_axis)ALL_AXES(8 + (int)ends);
        opl_view x = image(unchanged, 1, 16 + ends, 24 + ends, &options.points);
        opl_view y = image(shift, 1, 32 + ends, 8 + ends, &options.points);
        const opl_model *model = fitted(&x, &y, &options);
        for (int m = 0; m < WIDTH * WIDTH; m++)
            assert_at_most(cabs(multiplier_of(model)[m] - shift(m / WIDTH - K, m % WIDTH - K)), 1e-12);
        assert_true(checked(model, &x, &y, NULL).passed);
    }
}

TEST(modes_that_the_inputs_lack_are_zero_and_counted)
{
    const opl_per_axis periodic = {0};
    FOR_BACKENDS (backend)
        for (opl_type type = OPL_FLOAT64; type <= OPL_FLOAT32; type++) {
            opl_view exact = image(unchanged, 1, 16, 16, &periodic), x = affine(&exact, 1, 0, type);
            opl_view y = noise(2, EXTENTS(SAMPLES, 16, 16));
            const opl_model *model = fitted(&x, &y, OPTIONS(.backend = backend));
            assert_int_equal(training_figure(model, "modes_unexcited"), 15 * 15 - WIDTH * WIDTH);
            assert_true(multiplier_of(model)[0] == 0);
            assert_true(checked(model, &x, &y, NULL).passed);
        }
}

TEST(the_training_error_is_that_of_evaluating)
{
    for (int variant = 0; variant < 8; variant++) {
        opl_view x = noise(1, EXTENTS(9, 2, 6, 4)), unit = noise(2, EXTENTS(9, 3, 6, 4));
        opl_view y = affine(&unit, 1, 5, OPL_FLOAT64);
        const opl_options *options =
            OPTIONS(.layout = "ncxy", .bias = variant & 1, .ridge = variant & 2 ? 0.1 : 0,
                    .modes = {2, {variant & 4 ? 3 : 1, 2}});
        const opl_model *model = fitted(&x, &y, options);
        opl_errors errors = {.size = sizeof errors};
        assert_ok(opl_evaluate(model, &x, &y, NULL, &errors));
        assert_near(training_figure(model, "mse"), errors.mse, 1e-13 * errors.mse);
    }
}

TEST(a_given_multiplier_is_applied)
{
    double complex symbols[WIDTH * WIDTH];
    for (int m = 0; m < WIDTH * WIDTH; m++)
        symbols[m] = shift(m / WIDTH - K, m % WIDTH - K);
    opl_view multiplier = opl_view_dense(symbols, OPL_COMPLEX128, EXTENTS(WIDTH, WIDTH, 1, 1));
    opl_model *model = NULL;
    assert_ok(opl_model_from_multiplier(&multiplier, NULL, NULL, &model));
    const opl_per_axis periodic = {0};
    opl_view x = image(unchanged, 1, 8, 9, &periodic), expected = image(shift, 1, 8, 9, &periodic);
    opl_view y = predicted(kept(model), &x, OPTIONS(.backend = OPL_BACKEND_REF));
    assert_at_most(largest_difference(&y, &expected), 1e-12);

    symbols[1] *= I;
    assert_fails(opl_model_from_multiplier(&multiplier, NULL, NULL, &model), OPL_ERROR_DATA, "conjugate");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_shift_is_recovered),
        API_TEST(a_derivative_is_recovered),
        API_TEST(heat_flow_is_recovered),
        API_TEST(a_training_grid_keeps_the_positions_of_its_points),
        API_TEST(modes_that_the_inputs_lack_are_zero_and_counted),
        API_TEST(the_training_error_is_that_of_evaluating),
        API_TEST(a_given_multiplier_is_applied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
