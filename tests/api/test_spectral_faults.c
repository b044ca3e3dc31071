/* Faults that users of other Fourier layers report, each on both backends. */
#include "tests/api/samples.h"

/* Some hundreds of roundings of values near 1. */
static const double ROUNDING = 1e-13;

static const opl_model *identity(opl_backend backend, int modes, int rank, const size_t *extents)
{
    opl_view x = noise(1, rank, extents);
    return fitted(&x, &x, OPTIONS(.backend = backend, .modes = ALL_AXES(modes)));
}

static void expect_gain(const opl_model *model, opl_backend backend, const int *mode, double gain, int rank,
                        const size_t *extents)
{
    opl_view x = wave(mode, 0, rank, extents), expected = affine(&x, gain, 0, OPL_FLOAT64);
    opl_view y = predicted(model, &x, OPTIONS(.backend = backend));
    assert_at_most(largest_difference(&y, &expected), ROUNDING);
}

TEST(modes_are_kept_up_to_k_on_every_axis)
{
    FOR_BACKENDS (backend) {
        const opl_model *model = identity(backend, 2, EXTENTS(4, 8, 8));
        expect_gain(model, backend, (int[]){2, 0}, 1, EXTENTS(1, 8, 8));
        expect_gain(model, backend, (int[]){0, 2}, 1, EXTENTS(1, 8, 8));
        expect_gain(model, backend, (int[]){3, 0}, 0, EXTENTS(1, 8, 8));
        expect_gain(model, backend, (int[]){0, 3}, 0, EXTENTS(1, 8, 8));
    }
}

TEST(both_diagonals_are_kept)
{
    FOR_BACKENDS (backend) {
        const opl_model *model = identity(backend, 1, EXTENTS(4, 8, 8));
        expect_gain(model, backend, (int[]){1, 1}, 1, EXTENTS(1, 8, 8));
        expect_gain(model, backend, (int[]){1, -1}, 1, EXTENTS(1, 8, 8));
    }
}

TEST(odd_grids_keep_their_first_mode)
{
    FOR_BACKENDS (backend)
        expect_gain(identity(backend, 1, EXTENTS(4, 5, 7)), backend, (int[]){1, 0}, 1, EXTENTS(1, 5, 7));
}

TEST(the_top_mode_of_an_odd_grid_is_refined_exactly)
{
    /* The reference's sum over 15^3 modes at 30^3 points would take seconds, so it keeps one axis's modes. */
    FOR_BACKENDS (backend)
        for (int axis = 0; axis < 3; axis++) {
            int mode[3] = {0};
            mode[axis] = 7;
            opl_options options = {.size = sizeof options, .backend = backend, .grid = ALL_AXES(30)};
            if (backend == OPL_BACKEND_REF)
                options.modes = (opl_per_axis){3, {mode[0], mode[1], mode[2]}};
            opl_view samples = noise(1, EXTENTS(3, 15, 15, 15)), x = wave(mode, 0, EXTENTS(1, 15, 15, 15));
            opl_view y = predicted(fitted(&samples, &samples, &options), &x, &options);
            opl_view expected = wave(mode, 0, EXTENTS(1, 30, 30, 30));
            assert_at_most(largest_difference(&y, &expected), ROUNDING);
        }
}

TEST(the_nyquist_mode_is_refined_to_a_cosine)
{
    FOR_BACKENDS (backend) {
        opl_view x = opl_view_dense((double[]){1, -1, 1, -1}, OPL_FLOAT64, EXTENTS(1, 4));
        opl_view expected = opl_view_dense((double[]){1, 0, -1, 0, 1, 0, -1, 0}, OPL_FLOAT64, EXTENTS(1, 8));
        opl_view y = predicted(identity(backend, 2, EXTENTS(6, 4)), &x,
                               OPTIONS(.backend = backend, .grid = ALL_AXES(8)));
        assert_at_most(largest_difference(&y, &expected), ROUNDING);
    }
}

TEST(a_channels_units_change_no_prediction)
{
    /* With two samples for three channels the solution is not unique, and must still not depend on units. */
    FOR_BACKENDS (backend)
        for (size_t samples = 2; samples <= 20; samples += 18) {
            const opl_options *options = OPTIONS(.backend = backend, .layout = "ncx");
            opl_view x = noise(1, EXTENTS(samples, 3, 9)), y = noise(2, EXTENTS(samples, 2, 9));
            opl_view test = noise(3, EXTENTS(1, 3, 9)),
                     before = predicted(fitted(&x, &y, options), &test, options);
            for (size_t j = 0; j < 9; j++) {
                values_of(&test)[9 + j] *= 1e-9;
                for (size_t i = 0; i < samples; i++)
                    values_of(&x)[(i * 3 + 1) * 9 + j] *= 1e-9;
            }
            opl_view after = predicted(fitted(&x, &y, options), &test, options);
            assert_at_most(largest_difference(&before, &after), 1e-9);
        }
}

TEST(float32_pressure_keeps_its_modes)
{
    FOR_BACKENDS (backend)
        for (int bias = 0; bias <= 1; bias++) {
            opl_view unit = noise(1, EXTENTS(20, 16, 16)), x = affine(&unit, 10, 101325, OPL_FLOAT32);
            opl_view y = affine(&x, 0.5, -0.5 * 101325, OPL_FLOAT32);
            const opl_model *model = fitted(&x, &y, OPTIONS(.backend = backend, .bias = bias));
            assert_int_equal(training_figure(model, "modes_unexcited"), 0);
            /* y is exact in floats, so only the transforms round: relative to 10, not to 101325. */
            for (int m = 0; m < 15 * 15; m++)
                if (bias || m != 15 * 15 / 2)
                    assert_at_most(cabs(multiplier_of(model)[m] - 0.5), 16 * 0x1p-24);
        }
}

TEST(relative_error_is_a_mean_over_samples)
{
    /* Truths of norm 1 and 10 with errors 0.5 and 0: as one batch, and as thousands across several. */
    for (size_t pairs = 1; pairs <= 20001; pairs += 20000) {
        opl_view x = zeros(EXTENTS(2 * pairs, 4)), y = zeros(EXTENTS(2 * pairs, 4));
        for (size_t i = 0; i < 8 * pairs; i++) {
            values_of(&y)[i] = i < 4 * pairs ? 1 : 10;
            values_of(&x)[i] = i < 4 * pairs ? 1.5 : 10;
        }
        opl_errors errors = {.size = sizeof errors};
        assert_ok(opl_evaluate(identity(OPL_BACKEND_FAST, 1, EXTENTS(4, 4)), &x, &y, OPTIONS(.threads = 1),
                               &errors));
        assert_int_equal(errors.samples, 2 * pairs);
        assert_near(errors.relative_l2, 0.25, ROUNDING);
        assert_near(errors.relative_mse, 0.125, ROUNDING);
        assert_near(errors.mse, 0.125, ROUNDING);
    }
}

TEST(too_many_modes_are_refused)
{
    opl_view x = noise(1, EXTENTS(3, 20)), finer = noise(2, EXTENTS(3, 40));
    opl_model *model = NULL;
    assert_fails(opl_fit(&x, &x, OPTIONS(.modes = ALL_AXES(16)), &model), OPL_ERROR_DATA,
                 "largest K allowed is 10");
    assert_fails(opl_fit(&x, &finer, OPTIONS(.modes = ALL_AXES(10)), &model), OPL_ERROR_DATA, "allowed is 9");
    assert_fails(opl_fit(&x, &x,
                         OPTIONS(.modes = ALL_AXES(10), .output_points = ALL_AXES(OPL_POINTS_CENTERED)),
                         &model),
                 OPL_ERROR_DATA, "allowed is 9");
    assert_null(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(modes_are_kept_up_to_k_on_every_axis),
        API_TEST(both_diagonals_are_kept),
        API_TEST(odd_grids_keep_their_first_mode),
        API_TEST(the_top_mode_of_an_odd_grid_is_refined_exactly),
        API_TEST(the_nyquist_mode_is_refined_to_a_cosine),
        API_TEST(a_channels_units_change_no_prediction),
        API_TEST(float32_pressure_keeps_its_modes),
        API_TEST(relative_error_is_a_mean_over_samples),
        API_TEST(too_many_modes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
