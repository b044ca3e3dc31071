/* The diagnosis, and descent, through the library. tests/diagnose holds their estimates against known ones. */
#include "samples.h"
#include <string.h>

TEST(terms_and_the_report_agree)
{
    opl_view x = noise(1, EXTENTS(200, 33)), y = affine(&x, 2, 0, OPL_FLOAT64);
    opl_diagnosis *diagnosis = NULL;
    assert_ok(opl_diagnose(&x, &y, OPTIONS(.modes = ALL_AXES(5)), &diagnosis));
    double mean_square = 0, value, error;
    for (size_t i = 0; i < (size_t)200 * 33; i++)
        mean_square += values_of(&y)[i] * values_of(&y)[i] / (200 * 33);
    assert_ok(opl_diagnosis_term(diagnosis, "truncation", &value, &error));
    assert_near(value, mean_square * 22 / 33, 5 * error);
    assert_at_most(error, value / 20);
    assert_ok(opl_diagnosis_term(diagnosis, "irreducible", &value, NULL));
    assert_near(value, 0, 1e-12);
    assert_fails(opl_diagnosis_term(diagnosis, "samples", &value, NULL), OPL_ERROR_ARGUMENT, "no term");
    char *text;
    assert_ok(opl_diagnosis_describe(diagnosis, &text));
    assert_non_null(strstr(text, "--modes 16 would cut the error"));
    opl_text_free(text);
    opl_diagnosis_free(diagnosis);
}

TEST(the_example_is_predicted_by_a_fit_without_it)
{
    opl_view x = noise(1, EXTENTS(8, 6, 5)), y = noise(2, EXTENTS(8, 6, 5)), truth, prediction;
    opl_view x_rest = some_samples(x, 0, 7), y_rest = some_samples(y, 0, 7), last = some_samples(x, 7, 1);
    opl_view expected = predicted(fitted(&x_rest, &y_rest, NULL), &last, NULL), given = some_samples(y, 7, 1);
    opl_diagnosis *diagnosis = NULL;
    assert_ok(opl_diagnose(&x, &y, NULL, &diagnosis));
    assert_ok(opl_diagnosis_array(diagnosis, "truth", &truth));
    assert_ok(opl_diagnosis_array(diagnosis, "prediction", &prediction));
    assert_near(largest_difference(&truth, &given), 0, 0);
    assert_near(largest_difference(&prediction, &expected), 0, 1e-12);
    assert_fails(opl_diagnosis_array(diagnosis, "input", &truth), OPL_ERROR_ARGUMENT, "no array");
    opl_diagnosis_free(diagnosis);
}

typedef struct {
    int reports_left;
    opl_reply reply;
    const char *stage; /* counts only these, unless NULL */
} countdown;

static opl_reply count_down(void *context, const opl_progress *progress)
{
    countdown *c = context;
    if (c->stage && strcmp(c->stage, progress->stage) != 0)
        return OPL_REPLY_CONTINUE;
    return c->reports_left-- > 0 ? OPL_REPLY_CONTINUE : c->reply;
}

TEST(a_diagnosis_can_be_cancelled_at_any_report)
{
    opl_view x = noise(1, EXTENTS(10, 16)), y = noise(2, EXTENTS(10, 16));
    opl_diagnosis *diagnosis = NULL;
    int allowed = 0;
    for (; !diagnosis; allowed++) {
        countdown c = {allowed, OPL_REPLY_CANCEL, NULL};
        opl_status status = opl_diagnose(
            &x, &y, OPTIONS(.auto_ridge = 1, .progress = count_down, .progress_context = &c), &diagnosis);
        assert_int_equal(status, diagnosis ? OPL_OK : OPL_CANCELLED);
    }
    assert_true(allowed > 10);
    opl_diagnosis_free(diagnosis);
}

TEST(descent_can_be_finished_early_or_cancelled)
{
    opl_view x = noise(1, EXTENTS(10, 16));
    countdown c = {2, OPL_REPLY_FINISH, "training"};
    const opl_options *options =
        OPTIONS(.solver = OPL_SOLVER_SGD, .progress = count_down, .progress_context = &c);
    assert_near(training_figure(fitted(&x, &x, options), "epochs"), 3, 0);
    c.reply = OPL_REPLY_CANCEL;
    opl_model *model = NULL;
    assert_fails(opl_fit(&x, &x, options, &model), OPL_CANCELLED, "training");
    assert_null(model);
}

TEST(bad_arguments_are_refused)
{
    opl_view x = noise(1, EXTENTS(10, 16));
    opl_diagnosis *diagnosis = NULL;
    opl_model *model = NULL;
    assert_fails(opl_diagnose(NULL, &x, NULL, &diagnosis), OPL_ERROR_ARGUMENT, "inputs");
    assert_fails(opl_diagnose(&x, &x, NULL, NULL), OPL_ERROR_ARGUMENT, "diagnosis");
    assert_fails(opl_diagnosis_describe(NULL, &(char *){0}), OPL_ERROR_ARGUMENT, "diagnosis");
    assert_fails(opl_diagnose(&x, &x, OPTIONS(.auto_modes = 1, .modes = ALL_AXES(2)), &diagnosis),
                 OPL_ERROR_ARGUMENT, "both given and auto");
    assert_fails(opl_fit(&x, &x, OPTIONS(.auto_ridge = 1, .ridge = 1), &model), OPL_ERROR_ARGUMENT,
                 "both given and auto");
    assert_null(diagnosis);
    opl_diagnosis_free(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(terms_and_the_report_agree),
        API_TEST(the_example_is_predicted_by_a_fit_without_it),
        API_TEST(a_diagnosis_can_be_cancelled_at_any_report),
        API_TEST(descent_can_be_finished_early_or_cancelled),
        API_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
