/* The experiments' short cuts against the plain calls, and the studies' bad arguments. */
#include "studies/experiments/trial.h"
#include "studies/generate/problems/hard.h"
#include "tests/support/testing.h"
#include <math.h>

static const opl_options one_thread = {.size = sizeof one_thread, .threads = 1};

static opl_view samples_from(opl_view fields, size_t first, size_t count)
{
    fields.data = (char *)fields.data + (ptrdiff_t)first * fields.strides[0];
    fields.extents[0] = count;
    return fields;
}

TEST(a_trial_measures_what_fit_and_evaluate_do)
{
    enum { TRAINING = 9, TESTS = 5 };
    problem_request request;
    assert_ok(trial_request("multiplier", 2, 16, 7, 0, &request));
    trial_progress progress = {&one_thread, "testing", 0, TRAINING + TESTS};
    trial t;
    trial_errors errors;
    assert_ok(trial_open(&t, &request, 2, &progress));
    assert_ok(trial_add_fit(&t, 4, 2));
    assert_ok(trial_add_fit(&t, 16, 8));
    assert_ok(trial_train(&t, TRAINING));
    assert_ok(trial_test(&t, TESTS, &errors));
    assert_int_equal(progress.done, progress.total);

    assert_ok(sampler_draw(&t.samples, 0, TRAINING + TESTS, DRAW_BOTH));
    opl_view x = samples_from(t.samples.inputs, 0, TRAINING),
             y = samples_from(t.samples.outputs, 0, TRAINING);
    opl_view test_x = samples_from(x, TRAINING, TESTS), test_y = samples_from(y, TRAINING, TESTS);
    for (int i = 0; i < 2; i++) {
        opl_options options = {.size = sizeof options, .threads = 1, .bound = 2};
        options.train_grid = (opl_per_axis){1, {i ? 16 : 4}};
        options.modes = (opl_per_axis){1, {i ? 8 : 2}};
        opl_model *model;
        opl_errors plain = {.size = sizeof plain};
        assert_ok(opl_fit(&x, &y, &options, &model));
        assert_ok(opl_evaluate(model, &test_x, &test_y, &one_thread, &plain));
        assert_near(errors.test[i] / plain.relative_mse, 1, 1e-9);
        /* The three distances are the sides of a triangle. */
        assert_at_most(fabs(sqrt(errors.test[i]) - sqrt(errors.excess[i])), sqrt(errors.floor));
        opl_model_free(model);
    }
    trial_close(&t);
}

TEST(the_hard_distributions_exact_risk_is_that_of_its_samples)
{
    const char *settings = "{\"for-samples\": 3, \"for-grid\": 4, \"for-modes\": 2, \"operator-seed\": 5}";
    const double complex multiplier[] = {0.5 - I, -0.25, 0.75, -0.25, 0.5 + I};
    opl_view view = opl_view_dense(multiplier, OPL_COMPLEX128, 3, (size_t[]){5, 1, 1});
    opl_options options = {.size = sizeof options, .threads = 1, .grid = {1, {16}}};
    opl_model *model;
    opl_source *x, *y;
    opl_errors errors = {.size = sizeof errors};
    assert_ok(opl_model_from_multiplier(&view, NULL, NULL, &model));
    assert_ok(opl_generate("hard", settings, 100000, &options, &x, &y));
    assert_ok(opl_evaluate_sources(model, x, y, &one_thread, &errors));

    problem_request request;
    json_t *parsed = json_loads(settings, 0, NULL);
    assert_ok(problem_request_of("hard", &options.grid, 0, &request));
    assert_ok(problem_set_all(&request, parsed));
    /* No multiplier can give the constant's output, of squared norm 1 / (2 N^2). A sample's error is below 0.8,
     * so four standard errors are below 0.005. */
    assert_near(errors.mse - 1.0 / 32 / 3, hard_excess_risk(&request, multiplier + 2, 2), 0.005);
    json_decref(parsed);
    opl_source_free(x);
    opl_source_free(y);
    opl_model_free(model);
}

TEST(any_box_of_a_generated_source_can_be_read)
{
    opl_options options = {.size = sizeof options, .grid = {2, {4, 6}}};
    opl_source *x, *y;
    opl_view part;
    assert_ok(opl_generate("heat", "{\"type\": \"float32\"}", 5, &options, &x, &y));
    assert_ok(opl_source_read(y, (size_t[]){0, 0, 0}, (size_t[]){5, 4, 6}, &part));
    float expected = ((const float *)part.data)[(3 * 4 + 2) * 6 + 5];
    assert_ok(opl_source_read(y, (size_t[]){3, 2, 5}, (size_t[]){2, 1, 1}, &part));
    assert_true(expected != 0 && *(const float *)part.data == expected);
    opl_source_free(x);
    opl_source_free(y);
}

static opl_reply cancel(void *context, const opl_progress *progress)
{
    *(size_t *)context = progress->total;
    return OPL_REPLY_CANCEL;
}

TEST(failures_leave_results_untouched)
{
    size_t total = 0;
    opl_options options = {
        .size = sizeof options, .grid = {1, {8}}, .progress = cancel, .progress_context = &total};
    opl_source *x = NULL, *y = NULL;
    char *json = NULL;
    assert_fails(opl_generate("heat", NULL, 1, NULL, &x, &y), OPL_ERROR_ARGUMENT, "needs a grid");
    assert_fails(opl_generate("heat", "[1]", 1, &options, &x, &y), OPL_ERROR_ARGUMENT, "JSON object");
    assert_fails(opl_generate("heat", "{\"gamma\": \"2\"}", 1, &options, &x, &y), OPL_ERROR_ARGUMENT,
                 "a number");
    assert_fails(opl_generate(NULL, NULL, 1, &options, &x, &y), OPL_ERROR_ARGUMENT, "NULL");
    assert_int_not_equal(opl_generate("heat", NULL, SIZE_MAX, &options, &x, &y), OPL_OK);
    assert_fails(opl_experiment("figure9", 1, NULL, &json), OPL_ERROR_ARGUMENT, "statistical");
    assert_fails(opl_experiment("truncation", 1, &options, &json), OPL_CANCELLED, "");
    assert_true(total > 0);
    assert_fails(opl_bound(NULL, NULL, NULL, NULL, &json), OPL_ERROR_ARGUMENT, "--norm");
    opl_bound_request request = {.size = sizeof request, .axes = 1, .norm = NAN, .bound = 1, .risk = 1};
    assert_fails(opl_bound(&request, NULL, NULL, NULL, &json), OPL_ERROR_ARGUMENT, "--norm is nan");
    assert_true(!x && !y && !json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trial_measures_what_fit_and_evaluate_do),
        cmocka_unit_test(the_hard_distributions_exact_risk_is_that_of_its_samples),
        cmocka_unit_test(any_box_of_a_generated_source_can_be_read),
        cmocka_unit_test(failures_leave_results_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
