/* Nothing but bad arguments: each is refused with its cause, and results stay untouched. */
#include "tests/api/samples.h"
#include <math.h>

static void expect_refusal(opl_view x, opl_view y, const opl_options *options, opl_status status,
                           const char *words)
{
    opl_model *model = NULL;
    assert_fails(opl_fit(&x, &y, options, &model), status, words);
    assert_null(model);
}

TEST(null_pointers)
{
    opl_view x = noise(1, EXTENTS(3, 4)), shape, no_data = opl_view_dense(NULL, OPL_FLOAT64, EXTENTS(3, 4));
    const opl_model *model = fitted(&x, &x, NULL);
    opl_model *made;
    opl_source *source;
    opl_accumulator *accumulator;
    const opl_status statuses[] = {
        opl_fit(NULL, &x, NULL, &made),
        opl_fit(&x, &x, NULL, NULL),
        opl_fit(&x, &no_data, NULL, &made),
        opl_fit_sources(NULL, NULL, NULL, &made),
        opl_predict(NULL, &x, NULL, &x),
        opl_predict(model, &x, NULL, NULL),
        opl_predict(model, &x, NULL, &no_data),
        opl_predict_shape(model, NULL, NULL, &shape),
        opl_predict_source(model, NULL, 0, NULL, &source),
        opl_plan_predict(NULL, &x, &x),
        opl_evaluate(model, &x, &x, NULL, NULL),
        opl_check(model, NULL, NULL, NULL, NULL),
        opl_model_save(model, NULL),
        opl_model_load(NULL, &made),
        opl_model_describe(model, NULL),
        opl_model_array(model, NULL, &shape),
        opl_model_from_multiplier(NULL, NULL, NULL, &made),
        opl_accumulator_create(NULL, NULL),
        opl_accumulator_add(NULL, &x, &x),
        opl_accumulator_merge(NULL, NULL),
        opl_accumulator_solve(NULL, NULL, &made),
        opl_accumulator_load(NULL, NULL, &accumulator),
        opl_source_from_view(NULL, NULL, &source),
        opl_source_from_reader(&x, NULL, NULL, NULL, &source),
        opl_source_read(NULL, NULL, NULL, &shape),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        if (statuses[i] != OPL_ERROR_ARGUMENT)
            fail_with("call %zu returned %d", i, statuses[i]);
    opl_model_free(NULL);
    opl_plan_free(NULL);
    opl_source_free(NULL);
    opl_accumulator_free(NULL);
}

TEST(options_out_of_range)
{
    opl_view x = noise(1, EXTENTS(3, 4));
    expect_refusal(x, x, OPTIONS(.ridge = -1), OPL_ERROR_ARGUMENT, "--ridge");
    expect_refusal(x, x, OPTIONS(.bound = NAN), OPL_ERROR_ARGUMENT, "--bound");
    expect_refusal(x, x, OPTIONS(.backend = (opl_backend)7), OPL_ERROR_ARGUMENT, "--backend");
    expect_refusal(x, x, OPTIONS(.modes = ALL_AXES(-1)), OPL_ERROR_ARGUMENT, "--modes");
    expect_refusal(x, x, OPTIONS(.modes = {5, {0}}), OPL_ERROR_ARGUMENT, "5 values");
    expect_refusal(x, x, OPTIONS(.modes = {2, {1, 1}}), OPL_ERROR_DATA, "1 space axis");
    expect_refusal(x, x, OPTIONS(.train_grid = ALL_AXES(3)), OPL_ERROR_DATA, "--train-grid");
    expect_refusal(x, x, OPTIONS(.layout = "nq"), OPL_ERROR_ARGUMENT, "unknown letter");
    expect_refusal(x, x, OPTIONS(.layout = "xx"), OPL_ERROR_ARGUMENT, "repeats");
    expect_refusal(x, x, OPTIONS(.layout = "px"), OPL_ERROR_ARGUMENT, "both p and a space axis");
    expect_refusal(x, x, OPTIONS(.layout = "nxy"), OPL_ERROR_DATA, "names 3");
}

TEST(structs_of_earlier_and_later_versions)
{
    opl_view x = noise(1, EXTENTS(3, 4));
    expect_refusal(x, x, &(opl_options){0}, OPL_ERROR_ARGUMENT, "sizeof(opl_options)");
    /* Past its size a struct is neither read nor written. */
    const opl_model *model =
        fitted(&x, &x, &(opl_options){.size = offsetof(opl_options, ridge), .ridge = -1});
    opl_errors errors = {.size = offsetof(opl_errors, mse), .mse = 7};
    assert_ok(opl_evaluate(model, &x, &x, NULL, &errors));
    assert_true(errors.samples == 3 && errors.mse == 7);

    struct {
        opl_options known;
        double later;
    } grown = {{.size = sizeof grown}, 0};
    fitted(&x, &x, &grown.known);
    grown.later = 1;
    expect_refusal(x, x, &grown.known, OPL_ERROR_UNSUPPORTED, "upgrade");
}

TEST(shapes_that_cannot_be_used)
{
    opl_view x = noise(1, EXTENTS(3, 4));
    expect_refusal(x, noise(2, EXTENTS(2, 5)), NULL, OPL_ERROR_DATA, "has 3 samples");
    expect_refusal(noise(2, EXTENTS(9, 4)), x, NULL, OPL_ERROR_DATA, "--layout xn");
    expect_refusal(zeros(EXTENTS(0, 4)), zeros(EXTENTS(0, 4)), NULL, OPL_ERROR_DATA, "no samples");
    expect_refusal(x, zeros(EXTENTS(3, 0)), NULL, OPL_ERROR_DATA, "x axis");
    expect_refusal(x, zeros(EXTENTS(3, 4, 4)), NULL, OPL_ERROR_DATA, "as many space axes");
    expect_refusal(zeros(EXTENTS(3)), x, NULL, OPL_ERROR_DATA, "--layout");
    expect_refusal(zeros(EXTENTS(3, 1)), x, OPTIONS(.points = ALL_AXES(OPL_POINTS_CLOSED)), OPL_ERROR_DATA,
                   "both ends");
    expect_refusal(opl_view_dense(x.data, OPL_COMPLEX128, EXTENTS(3, 2)), x, NULL, OPL_ERROR_DATA, "complex");
    expect_refusal(opl_view_dense(x.data, (opl_type)99, EXTENTS(3, 4)), x, NULL, OPL_ERROR_ARGUMENT, "type");
}

TEST(sizes_that_overflow)
{
    opl_view x = noise(1, EXTENTS(3, 4)), shape;
    expect_refusal(opl_view_dense(x.data, OPL_FLOAT64, EXTENTS(1ULL << 40, 1ULL << 40)), x, NULL,
                   OPL_ERROR_MEMORY, "too large");
    expect_refusal(opl_view_dense(x.data, OPL_FLOAT64, EXTENTS(3, 1 << 20, 1 << 20)), x, NULL,
                   OPL_ERROR_MEMORY, "2^30");
    assert_fails(opl_predict_shape(fitted(&x, &x, NULL), &x, OPTIONS(.grid = ALL_AXES(INT32_MAX)), &shape),
                 OPL_ERROR_DATA, "2^30");
}

TEST(values_that_are_not_finite)
{
    const double bad_values[] = {NAN, INFINITY, -INFINITY};
    FOR_BACKENDS (backend)
        for (size_t i = 0; i < 2 * COUNT_OF(bad_values); i++) {
            /* The last point of a closed axis is never transformed, and is checked all the same. */
            const opl_options *options = OPTIONS(.backend = backend, .points = ALL_AXES((int)i % 2));
            opl_view x = noise(1, EXTENTS(50, 6)), bad = noise(2, EXTENTS(50, 6));
            opl_view out = zeros(EXTENTS(50, 6)), untouched = zeros(EXTENTS(50, 6));
            values_of(&bad)[41 * 6 + 5] = bad_values[i / 2];
            expect_refusal(bad, x, options, OPL_ERROR_DATA, "input array: sample 41");
            expect_refusal(x, bad, options, OPL_ERROR_DATA, "output array: sample 41");
            const opl_model *model = fitted(&x, &x, options);
            opl_errors errors = {.size = sizeof errors};
            assert_fails(opl_evaluate(model, &x, &bad, options, &errors), OPL_ERROR_DATA, "sample 41");
            assert_fails(opl_predict(model, &bad, options, &out), OPL_ERROR_DATA, "sample 41");
            assert_true(errors.samples == 0 && largest_difference(&out, &untouched) == 0);
            opl_options hasty = *options;
            hasty.scratch_predictions = 1;
            assert_fails(opl_predict(model, &bad, &hasty, &out), OPL_ERROR_DATA, "sample 41");
        }
}

TEST(values_whose_squares_overflow)
{
    opl_view x = noise(1, EXTENTS(5, 6));
    FOR_BACKENDS (backend)
        expect_refusal(affine(&x, 1e200, 0, OPL_FLOAT64), x, OPTIONS(.backend = backend), OPL_ERROR_DATA,
                       "rescale");
}

/* With inputs of 1e3 the predictions are too large to be passed unread, but still fit a float. */
TEST(predictions_that_overflow_are_an_error_on_request)
{
    opl_view x = noise(1, EXTENTS(5, 6)), y = affine(&x, 1e32, 0, OPL_FLOAT64);
    opl_view large = affine(&x, 1e3, 0, OPL_FLOAT64), huge = affine(&x, 1e8, 0, OPL_FLOAT64);
    opl_view floats = affine(&x, 1, 0, OPL_FLOAT32);
    FOR_BACKENDS (backend)
        for (size_t samples = 1; samples <= 5; samples += 4) {
            opl_model *model = NULL;
            assert_ok(opl_fit(&x, &y, OPTIONS(.backend = backend), &model));
            large.extents[0] = huge.extents[0] = floats.extents[0] = samples;
            const opl_options *strict = OPTIONS(.backend = backend, .finite_predictions = 1);
            assert_ok(opl_predict(model, &large, strict, &floats));
            assert_ok(opl_predict(model, &huge, OPTIONS(.backend = backend), &floats));
            assert_fails(opl_predict(model, &huge, strict, &floats), OPL_ERROR_NUMERIC, "overflow");
            opl_model_free(model);
        }
}

static opl_reply cancel(void *context, const opl_progress *progress)
{
    *(size_t *)context = progress->total;
    return OPL_REPLY_CANCEL;
}

TEST(a_cancelled_fit)
{
    opl_view x = noise(1, EXTENTS(5, 6));
    size_t total = 0;
    expect_refusal(x, x, OPTIONS(.progress = cancel, .progress_context = &total), OPL_CANCELLED, "cancelled");
    assert_int_equal(total, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(null_pointers),
        API_TEST(options_out_of_range),
        API_TEST(structs_of_earlier_and_later_versions),
        API_TEST(shapes_that_cannot_be_used),
        API_TEST(sizes_that_overflow),
        API_TEST(values_that_are_not_finite),
        API_TEST(values_whose_squares_overflow),
        API_TEST(predictions_that_overflow_are_an_error_on_request),
        API_TEST(a_cancelled_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
