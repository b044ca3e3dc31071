/* The linear and diagonal maps: against the reference, against known operators, and under `check`. */
#include "data/view.h"
#include "tests/coded/cases.h"
#include <math.h>

static opl_view fields_on(const field_shape *grid, size_t samples, int seed)
{
    size_t extents[OPL_MAX_RANK] = {samples, (size_t)grid->channels};
    for (int a = 0; a < grid->axes; a++)
        extents[a + 2] = (size_t)grid->extents[a];
    return noise(seed, grid->axes + 2, extents);
}

static opl_options random_options(random_stream *stream, const field_shape *grid)
{
    static const char *const layouts[] = {"ncx", "ncxy", "ncxyz", "ncxyzt"};
    coded_side coded = random_side(stream, grid, true);
    opl_options o =
        *OPTIONS(.layout = layouts[grid->axes - 1], .precision = OPL_PRECISION_DOUBLE,
                 .bias = (int)random_below(stream, 2), .ridge = random_below(stream, 2) ? 0 : 0.01,
                 .bound = random_below(stream, 2) ? 0 : 0.5,
                 .map = random_below(stream, 3) ? OPL_MAP_DEFAULT : OPL_MAP_LINEAR);
    o.basis.count = o.points.count = grid->axes;
    for (int a = 0; a < grid->axes; a++) {
        o.basis.values[a] = (int)coded.code.bases[a];
        o.modes.values[a] = coded.code.modes[a];
        o.modes.count = coded.code.bases[a] == OPL_BASIS_GRID ? o.modes.count : grid->axes;
        o.points.values[a] = (int)grid->points[a];
        if (grid->coordinates[a])
            o.coordinates[a] = (opl_coordinates){(size_t)grid->extents[a], grid->coordinates[a]};
    }
    if (random_below(stream, 6) == 0) {
        o.basis = (opl_per_axis)ALL_AXES(OPL_BASIS_PCA);
        o.modes.count = 0;
    }
    return o;
}

TEST(the_backends_fit_the_same_model_and_check_accepts_it)
{
    for (int i = 0; i < test_cases(120); i++, release_samples(NULL)) {
        random_stream stream = test_case("closed forms", i);
        field_shape grid = random_grid(&stream, 1 + i % 4, 1 + (int)random_below(&stream, 2), true);
        while (shape_points(&grid) > 60)
            grid = random_grid(&stream, grid.axes, grid.channels, true);
        opl_options options = random_options(&stream, &grid);
        size_t samples = 1 + random_below(&stream, 40);
        opl_view x = fields_on(&grid, samples, 2 * i);
        x = affine(&x, 3, 1, i % 5 ? OPL_FLOAT64 : OPL_FLOAT32);
        grid.channels = 1 + (int)random_below(&stream, 2);
        opl_view y = fields_on(&grid, samples, 2 * i + 1), predictions[2];
        FOR_BACKENDS (backend) {
            options.backend = backend;
            const opl_model *model = fitted(&x, &y, &options);
            opl_check_result result = checked(model, &x, &y, NULL);
            assert_at_most(fmax(result.mode_discrepancy, result.point_discrepancy), 1);
            predictions[backend] =
                predicted(model, &x, OPTIONS(.backend = backend, .precision = OPL_PRECISION_DOUBLE));
        }
        assert_at_most(largest_difference(&predictions[0], &predictions[1]), 1e-8);
    }
}

TEST(check_finds_any_altered_array_and_other_data)
{
    opl_view x = noise(1, EXTENTS(30, 2, 9)), y = noise(2, EXTENTS(30, 2, 9));
    const struct {
        opl_basis basis;
        const char *array;
    } cases[] = {{OPL_BASIS_LEGENDRE, "matrix"},      {OPL_BASIS_LEGENDRE, "bias"},
                 {OPL_BASIS_SINE, "multiplier"},      {OPL_BASIS_SINE, "bias"},
                 {OPL_BASIS_PCA, "input_components"}, {OPL_BASIS_PCA, "output_variances"}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const opl_model *model = fitted(&x, &y,
                                        OPTIONS(.layout = "ncx", .basis = ALL_AXES((int)cases[i / 2].basis),
                                                .bias = 1, .bound = i % 2 ? 0.1 : 0));
        assert_true(checked(model, &x, &y, NULL).passed);
        assert_false(checked(model, &y, &x, NULL).passed);
        const opl_view *array = model_find_array(model, cases[i / 2].array);
        values_of(array)[view_elements(array) - 2] += 1e-6;
        opl_model *loaded = NULL;
        assert_ok(opl_model_save(model, test_path("altered.npz")));
        assert_ok(opl_model_load(test_path("altered.npz"), &loaded));
        assert_true(checked(kept(loaded), &x, &y, NULL).mode_discrepancy > 1);
    }
}

TEST(a_legendre_model_differentiates_on_another_grid)
{
    enum { SAMPLES = 20, DEGREE = 6 };
    opl_view c = noise(1, EXTENTS(SAMPLES, DEGREE + 1)), x = zeros(EXTENTS(SAMPLES, 17)),
             y = zeros(EXTENTS(SAMPLES, 17));
    for (int i = 0; i < SAMPLES * 17; i++)
        for (int k = 0; k <= DEGREE; k++) {
            double coefficient = values_of(&c)[i / 17 * (DEGREE + 1) + k], t = i % 17 / 16.0;
            values_of(&x)[i] += coefficient * pow(t, k);
            values_of(&y)[i] += k ? k * coefficient * pow(t, k - 1) : 0;
        }
    opl_view square = zeros(EXTENTS(1, 65)), slope = zeros(EXTENTS(1, 65));
    for (int j = 0; j < 65; j++) {
        values_of(&square)[j] = j * j / 4096.0;
        values_of(&slope)[j] = j / 32.0;
    }
    FOR_BACKENDS (backend) {
        const opl_model *model =
            fitted(&x, &y,
                   OPTIONS(.backend = backend, .basis = ALL_AXES(OPL_BASIS_LEGENDRE),
                           .modes = ALL_AXES(DEGREE), .points = ALL_AXES(OPL_POINTS_CLOSED)));
        opl_view prediction = predicted(model, &square, OPTIONS(.backend = backend));
        assert_at_most(largest_difference(&prediction, &slope), 1e-10);
    }
}

/* Augmenting with shifts adds nothing to a multiplier, but makes it a coded model. */
TEST(on_fourier_axes_the_diagonal_map_is_the_fourier_multiplier)
{
    opl_view x = noise(1, EXTENTS(9, 2, 5, 6)), y = noise(2, EXTENTS(9, 3, 5, 6));
    opl_options options = *OPTIONS(.layout = "ncxy", .ridge = 0.01, .bound = 0.7, .modes = {2, {2, 3}},
                                   .points = {2, {OPL_POINTS_CLOSED, OPL_POINTS_CENTERED}});
    const opl_model *fused = fitted(&x, &y, &options);
    options.augment = OPL_AUGMENT_SHIFT;
    const opl_model *coded = fitted(&x, &y, &options);
    assert_ptr_not_equal(fused->kind, coded->kind);
    assert_at_most(array_difference(fused, coded, "multiplier"), 1e-12);
    opl_view a = predicted(fused, &x, OPTIONS(.grid = {2, {8, 3}})),
             b = predicted(coded, &x, OPTIONS(.grid = {2, {8, 3}}));
    assert_at_most(largest_difference(&a, &b), 1e-12);
}

TEST(rounding_noise_is_not_fitted_and_an_offset_costs_no_signal)
{
    opl_view x = noise(1, EXTENTS(50, 32)), y = noise(2, EXTENTS(50, 32));
    for (int i = 0; i < 50 * 32; i++)
        values_of(&y)[i] = values_of(&x)[i / 32] * cos(M_PI * (i % 32 + 0.5) / 32);
    opl_view narrow = affine(&y, 1, 0, OPL_FLOAT32), pressure = affine(&x, 10, 101325, OPL_FLOAT32);
    opl_options options =
        *OPTIONS(.basis = ALL_AXES(OPL_BASIS_COSINE), .points = ALL_AXES(OPL_POINTS_CENTERED), .bias = 1);
    assert_near(training_figure(fitted(&narrow, &x, &options), "modes_unexcited"), 31, 0);
    assert_at_most(training_figure(fitted(&pressure, &x, &options), "mse"), 1e-6);
    options.map = OPL_MAP_LINEAR;
    assert_near(training_figure(fitted(&narrow, &x, &options), "rank"), 1, 0);
    assert_at_most(training_figure(fitted(&pressure, &x, &options), "mse"), 1e-6);
}

TEST(a_channels_units_do_not_matter)
{
    opl_view x = noise(1, EXTENTS(12, 2, 10)), y = noise(2, EXTENTS(12, 1, 10)),
             rescaled = affine(&x, 1, 0, OPL_FLOAT64);
    for (int i = 0; i < 12 * 20; i++)
        values_of(&rescaled)[i] *= i / 10 % 2 ? 1e-20 : 1e6;
    for (opl_map map = OPL_MAP_DIAGONAL; map <= OPL_MAP_LINEAR; map++) {
        const opl_options *options = OPTIONS(.layout = "ncx", .basis = ALL_AXES(OPL_BASIS_SINE), .map = map);
        opl_view a = predicted(fitted(&x, &y, options), &x, NULL),
                 b = predicted(fitted(&rescaled, &y, options), &rescaled, NULL);
        assert_at_most(largest_difference(&a, &b), 1e-11);
    }
}

TEST(threads_and_batches_change_no_bit)
{
    opl_view x = noise(1, EXTENTS(310, 17, 17)), y = noise(2, EXTENTS(310, 17, 17));
    const opl_basis bases[] = {OPL_BASIS_PCA, OPL_BASIS_GRID, OPL_BASIS_COSINE};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        opl_options options =
            *OPTIONS(.basis = ALL_AXES((int)bases[i]), .bias = 1, .threads = 1, .energy = i == 0);
        const opl_model *alone = fitted(&x, &y, &options);
        options.threads = 3;
        const opl_model *shared = fitted(&x, &y, &options);
        for (size_t a = 1; a < alone->array_count; a++)
            assert_true(same_array(alone, shared, alone->arrays[a].name));
        assert_true(json_equal(alone->settings, shared->settings));
        opl_view all = predicted(alone, &x, OPTIONS(.threads = 3)), few = some_samples(x, 301, 3);
        opl_view part = predicted(alone, &few, OPTIONS(.threads = 1)), expected = some_samples(all, 301, 3);
        assert_true(largest_difference(&part, &expected) == 0);
    }
}

TEST(a_bad_value_is_named_and_nothing_is_written)
{
    opl_view x = noise(1, EXTENTS(300, 8)), bad = affine(&x, 1, 0, OPL_FLOAT64), out = zeros(EXTENTS(300, 8));
    values_of(&bad)[290 * 8 + 7] = NAN;
    for (opl_basis basis = OPL_BASIS_SINE; basis <= OPL_BASIS_PCA; basis++) {
        const opl_options *options =
            OPTIONS(.basis = ALL_AXES((int)basis), .points = ALL_AXES(OPL_POINTS_CLOSED));
        opl_model *model = NULL;
        assert_fails(opl_fit(&bad, &x, options, &model), OPL_ERROR_DATA, "290");
        assert_fails(opl_fit(&x, &bad, options, &model), OPL_ERROR_DATA, "290");
        assert_null(model);
        assert_fails(opl_predict(fitted(&x, &x, options), &bad, NULL, &out), OPL_ERROR_DATA, "290");
        assert_true(squared_distance(values_of(&out), NULL, view_elements(&out)) == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(the_backends_fit_the_same_model_and_check_accepts_it),
        API_TEST(check_finds_any_altered_array_and_other_data),
        API_TEST(a_legendre_model_differentiates_on_another_grid),
        API_TEST(on_fourier_axes_the_diagonal_map_is_the_fourier_multiplier),
        API_TEST(rounding_noise_is_not_fitted_and_an_offset_costs_no_signal),
        API_TEST(a_channels_units_do_not_matter),
        API_TEST(threads_and_batches_change_no_bit),
        API_TEST(a_bad_value_is_named_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
