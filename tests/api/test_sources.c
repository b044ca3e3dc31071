/* Labels that a caller gives to a source, and copying a source into memory. */
#include "data/view.h"
#include "tests/api/samples.h"

static opl_source *labelled(const opl_view *view, const char *labels)
{
    opl_source *source;
    assert_ok(opl_source_from_view(view, "u", &source));
    assert_ok(opl_source_set_labels(source, labels));
    return source;
}

static void assert_labels(const opl_source *source, const char *expected)
{
    char *text;
    assert_ok(opl_source_labels(source, &text));
    assert_string_equal(text, expected);
    opl_text_free(text);
}

TEST(predictions_are_labelled_from_the_model_and_the_inputs)
{
    opl_view x = noise(1, EXTENTS(3, 2));
    opl_source *inputs =
                   labelled(&x, "{\"dimensions\": [{\"name\": \"case\", \"texts\": [\"a\", \"b\", \"c\"]}, "
                                "{\"name\": \"r\", \"values\": [10, 12], \"domain\": 1}]}"),
               *outputs = labelled(&x, "{\"name\": \"p\", \"units\": \"Pa\"}"), *predictions;
    opl_model *model;
    assert_ok(opl_fit_sources(inputs, outputs, NULL, &model));
    assert_ok(opl_predict_source(kept(model), inputs, 0, OPTIONS(.grid = ALL_AXES(4)), &predictions));
    assert_labels(predictions,
                  "{\"name\":\"p\",\"units\":\"Pa\",\"dimensions\":[{\"name\":\"case\",\"texts\":"
                  "[\"a\",\"b\",\"c\"]},{\"name\":\"r\",\"values\":[10.0,11.0,12.0,13.0]}]}");
    opl_source_free(predictions);
    opl_source_free(inputs);
    opl_source_free(outputs);
}

TEST(labels_that_do_not_suit_the_source_are_refused)
{
    static const char *const cases[][2] = {
        {"{", "not JSON"},
        {"[]", "must be a JSON object"},
        {"{\"units\": 1}", "\"units\" in its labels must be a string"},
        {"{\"dimensions\": [{}, {}]}", "must list its 1 axes"},
        {"{\"dimensions\": [\"x\"]}", "must be a JSON object"},
        {"{\"dimensions\": [{\"values\": [1]}]}", "list of 2 numbers"},
        {"{\"dimensions\": [{\"values\": [1, null]}]}", "list of 2 numbers"},
        {"{\"dimensions\": [{\"variables\": [\"u\", \"v\"]}]}", "list of 2 objects"}};
    opl_view x = noise(1, EXTENTS(2));
    opl_source *source = labelled(&x, "{\"name\": \"kept\"}");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(opl_source_set_labels(source, cases[i][0]), OPL_ERROR_ARGUMENT, cases[i][1]);
    assert_labels(source, "{\"name\":\"kept\",\"dimensions\":[{}]}");
    opl_source_free(source);
}

static opl_reply count_reports(void *count, const opl_progress *progress)
{
    (void)progress;
    ++*(int *)count;
    return OPL_REPLY_CONTINUE;
}

TEST(a_source_is_copied_in_parts_to_any_strides)
{
    opl_view x = noise(1, EXTENTS(300, 1000)), room = noise(2, EXTENTS(1000, 300)), across = x;
    across.data = room.data;
    across.strides[0] = room.strides[1];
    across.strides[1] = room.strides[0];
    opl_source *source = labelled(&x, "{}");
    assert_fails(opl_source_copy(source, NULL, &room), OPL_ERROR_ARGUMENT,
                 "float64 values with the extents (300, 1000)");
    int reports = 0;
    assert_ok(
        opl_source_copy(source, OPTIONS(.progress = count_reports, .progress_context = &reports), &across));
    assert_true(reports > 2 && largest_difference(&across, &x) == 0);
    opl_source_free(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(predictions_are_labelled_from_the_model_and_the_inputs),
        API_TEST(labels_that_do_not_suit_the_source_are_refused),
        API_TEST(a_source_is_copied_in_parts_to_any_strides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
