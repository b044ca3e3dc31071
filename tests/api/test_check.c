/* opl_check passes on what the library fits, and fails on anything else. */
#include "data/view.h"
#include "tests/api/samples.h"

static size_t pick(random_stream *random, size_t low, size_t high)
{
    return low + random_below(random, high - low + 1);
}

static void check_random_case(int index)
{
    static const char *const layouts[] = {"ncx", "ncxy", "ncxyz", "ncxyzt"};
    random_stream random = test_case("check", index);
    int axes = (int)pick(&random, 1, 4);
    opl_options options = {.size = sizeof options, .layout = layouts[axes - 1], .seed = (uint64_t)index};
    size_t in[OPL_MAX_RANK] = {pick(&random, 1, 12), pick(&random, 1, 3)};
    size_t out[OPL_MAX_RANK] = {in[0], pick(&random, 1, 2)};
    options.points.count = axes;
    for (int a = 0; a < axes; a++) {
        in[a + 2] = pick(&random, 2, axes < 3 ? 24 : 5);
        out[a + 2] = pick(&random, 0, 1) ? in[a + 2] : pick(&random, 2, 7);
        options.points.values[a] = (int)pick(&random, 0, 2);
    }
    options.bias = (int)pick(&random, 0, 1);
    options.ridge = pick(&random, 0, 2) ? 0 : 0.01;
    options.bound = pick(&random, 0, 2) ? 0 : 0.3;
    options.rcond = pick(&random, 0, 4) ? 0 : 0.1;
    opl_view x = noise(2 * index, axes + 2, in), y = noise(2 * index + 1, axes + 2, out);
    x = affine(&x, 1, pick(&random, 0, 3) ? 0 : 1e3, (opl_type)pick(&random, OPL_FLOAT64, OPL_FLOAT32));
    y = affine(&y, 1, 0, (opl_type)pick(&random, OPL_FLOAT64, OPL_FLOAT32));
    test_case("check", index);
    opl_check_result result = checked(fitted(&x, &y, &options), &x, &y, OPTIONS(.seed = options.seed));
    assert_at_most(result.mode_discrepancy, 1);
    assert_at_most(result.point_discrepancy, 1);
    assert_true(result.passed && result.modes_checked > 0 && result.points_checked > 0);
}

TEST(random_fits_pass)
{
    for (int index = 0; index < test_cases(150); index++) {
        check_random_case(index);
        release_samples(NULL);
    }
}

/* Changes entry `index` of an array of single channels, and its mirror image. */
static void alter(const opl_model *model, const char *name, size_t index, double change)
{
    opl_view array;
    assert_ok(opl_model_array(model, name, &array));
    ((double complex *)array.data)[index] += change;
    ((double complex *)array.data)[view_elements(&array) - 1 - index] += change;
}

TEST(one_altered_entry_among_thousands_is_found)
{
    opl_view x = noise(1, EXTENTS(8, 64, 64)), y = noise(2, EXTENTS(8, 64, 64));
    for (int in_bias = 0; in_bias <= 1; in_bias++) {
        const opl_model *model = fitted(&x, &y, OPTIONS(.bias = 1));
        assert_true(checked(model, &x, &y, NULL).passed);
        alter(model, in_bias ? "bias" : "multiplier", 1234, 1e-9);
        opl_check_result result = checked(model, &x, &y, NULL);
        assert_false(result.passed);
        assert_true(result.mode_discrepancy > 1);
    }
}

TEST(a_gain_on_an_unexcited_mode_is_found)
{
    opl_view x = wave((int[]){1}, 0.3, EXTENTS(1, 16));
    const opl_model *model = fitted(&x, &x, NULL);
    assert_true(checked(model, &x, &x, NULL).passed);
    alter(model, "multiplier", 2, 1e-3);
    assert_false(checked(model, &x, &x, NULL).passed);
}

TEST(other_data_does_not_pass)
{
    opl_view x = noise(1, EXTENTS(8, 16)), y = noise(2, EXTENTS(8, 16)),
             nearly = affine(&y, 1 + 1e-9, 0, OPL_FLOAT64);
    assert_false(checked(fitted(&x, &y, NULL), &x, &nearly, NULL).passed);
}

/* The planted bugs in the fast bases and maps must be caught by this alone. */
TEST(coded_fits_pass)
{
    static const opl_per_axis bases[] = {{2, {OPL_BASIS_FOURIER, OPL_BASIS_COSINE}},
                                         {2, {OPL_BASIS_COSINE, OPL_BASIS_LEGENDRE}},
                                         {1, {OPL_BASIS_PCA}}};
    opl_view x = noise(1, EXTENTS(30, 2, 9, 8)), y = noise(2, EXTENTS(30, 2, 9, 8));
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        const opl_model *model = fitted(&x, &y, OPTIONS(.layout = "ncxy", .basis = bases[i], .bias = 1));
        assert_string_equal(checked(model, &x, &y, NULL).differs, "");
    }
}

static const opl_model *small_operator(const opl_view *x, const opl_view *y)
{
    opl_network_options network = {.size = sizeof network, .width = 5, .depth = 2};
    return fitted(x, y, OPTIONS(.map = OPL_MAP_FNO, .modes = ALL_AXES(4), .epochs = 40, .network = &network));
}

/* Likewise for the fast operator. Its highest modes are at the Nyquist frequency. */
TEST(an_operator_passes)
{
    opl_view x = noise(1, EXTENTS(16, 8, 8)), y = noise(2, EXTENTS(16, 8, 8));
    assert_string_equal(checked(small_operator(&x, &y), &x, &y, NULL).differs, "");
}

TEST(an_operator_with_one_altered_weight_does_not_pass)
{
    opl_view x = noise(1, EXTENTS(16, 8, 8)), y = affine(&x, 3, 1, OPL_FLOAT64), readout;
    const opl_model *model = small_operator(&x, &y);
    assert_ok(opl_model_array(model, "readout", &readout));
    ((float *)readout.data)[view_elements(&readout) - 1] += 0.01F;
    assert_false(checked(model, &x, &y, NULL).passed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(random_fits_pass),
        API_TEST(one_altered_entry_among_thousands_is_found),
        API_TEST(a_gain_on_an_unexcited_mode_is_found),
        API_TEST(other_data_does_not_pass),
        API_TEST(coded_fits_pass),
        API_TEST(an_operator_passes),
        API_TEST(an_operator_with_one_altered_weight_does_not_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
