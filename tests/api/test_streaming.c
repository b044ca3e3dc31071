/* Accumulators, sources, plans and views all give what the one-call functions give. */
#include "data/view.h"
#include "tests/api/samples.h"
#include <math.h>
#include <string.h>

static const opl_model *solved(const opl_accumulator *accumulator, const opl_options *options)
{
    opl_model *model = NULL;
    assert_ok(opl_accumulator_solve(accumulator, options, &model));
    return kept(model);
}

static void add(opl_accumulator *accumulator, const opl_view *x, const opl_view *y, size_t first,
                size_t count)
{
    opl_view inputs = some_samples(*x, first, count), outputs = some_samples(*y, first, count);
    assert_ok(opl_accumulator_add(accumulator, &inputs, &outputs));
}

TEST(batches_merged_saved_and_loaded_equal_one_fit)
{
    opl_view x = noise(1, EXTENTS(30, 2, 7, 6)), y = noise(2, EXTENTS(30, 3, 7, 6));
    FOR_BACKENDS (backend) {
        const opl_options *options =
            OPTIONS(.backend = backend, .layout = "ncxy", .modes = ALL_AXES(2), .bias = 1);
        opl_accumulator *first, *second, *loaded;
        assert_ok(opl_accumulator_create(options, &first));
        assert_ok(opl_accumulator_create(options, &second));
        add(first, &x, &y, 0, 1);
        add(first, &x, &y, 1, 9);
        add(second, &x, &y, 10, 15);
        assert_ok(opl_accumulator_merge(first, second));
        assert_ok(opl_accumulator_save(first, test_path("part.npz")));
        assert_ok(opl_accumulator_load(test_path("part.npz"), OPTIONS(.backend = backend), &loaded));
        add(loaded, &x, &y, 25, 5);

        const opl_model *whole = fitted(&x, &y, options);
        assert_at_most(array_difference(solved(loaded, NULL), whole, "multiplier"), 1e-14);
        assert_at_most(array_difference(solved(loaded, NULL), whole, "bias"), 1e-14);
        whole = fitted(&x, &y, OPTIONS(.layout = "ncxy", .modes = ALL_AXES(2), .ridge = 0.01));
        const opl_model *again = solved(loaded, OPTIONS(.backend = backend, .ridge = 0.01));
        assert_at_most(array_difference(again, whole, "multiplier"), 1e-14);
        assert_near(training_figure(again, "mse"), training_figure(whole, "mse"), 1e-14);
        opl_accumulator_free(first);
        opl_accumulator_free(second);
        opl_accumulator_free(loaded);
    }
}

TEST(a_refused_batch_leaves_the_accumulator_as_it_was)
{
    opl_view x = noise(1, EXTENTS(40, 8)), y = noise(2, EXTENTS(40, 8)), bad = noise(3, EXTENTS(40, 8));
    opl_view finer = noise(4, EXTENTS(40, 16));
    values_of(&bad)[37 * 8] = NAN;
    opl_accumulator *accumulator;
    opl_model *none = NULL;
    assert_ok(opl_accumulator_create(NULL, &accumulator));
    assert_fails(opl_accumulator_solve(accumulator, NULL, &none), OPL_ERROR_DATA, "no samples");
    assert_fails(opl_accumulator_add(accumulator, &finer, &bad), OPL_ERROR_DATA, "sample 37");
    add(accumulator, &x, &y, 0, 20);
    assert_fails(opl_accumulator_add(accumulator, &x, &bad), OPL_ERROR_DATA, "sample 37");
    assert_fails(opl_accumulator_add(accumulator, &finer, &finer), OPL_ERROR_DATA, "one grid");
    add(accumulator, &x, &y, 20, 20);
    assert_at_most(array_difference(solved(accumulator, NULL), fitted(&x, &y, NULL), "multiplier"), 1e-14);
    opl_accumulator_free(accumulator);
}

static int read_samples(void *context, size_t first, size_t count, void *buffer)
{
    opl_view part = some_samples(*(const opl_view *)context, first, count);
    memcpy(buffer, part.data, view_elements(&part) * sizeof(double));
    return 0;
}

TEST(the_bytes_depend_on_neither_threads_nor_the_source)
{
    opl_view x = noise(1, EXTENTS(1201, 24, 20)), y = noise(2, EXTENTS(1201, 24, 20));
    const opl_model *expected = fitted(&x, &y, OPTIONS(.threads = 1, .bias = 1));
    for (int threads = 1; threads <= 3; threads++) {
        opl_source *inputs, *outputs;
        opl_model *model = NULL;
        assert_ok(opl_source_from_reader(&x, read_samples, &x, "x", &inputs));
        assert_ok(opl_source_from_reader(&y, read_samples, &y, "y", &outputs));
        assert_ok(opl_fit_sources(inputs, outputs, OPTIONS(.threads = threads, .bias = 1), &model));
        assert_true(array_difference(kept(model), expected, "multiplier") == 0);
        assert_true(array_difference(model, expected, "bias") == 0);
        opl_source_free(inputs);
        opl_source_free(outputs);
    }
}

static opl_view swapped(opl_view view, int a, int b)
{
    opl_view result = view;
    result.extents[a] = view.extents[b];
    result.extents[b] = view.extents[a];
    result.strides[a] = view.strides[b];
    result.strides[b] = view.strides[a];
    return result;
}

TEST(any_storage_order_gives_the_same_model)
{
    opl_view x = noise(1, EXTENTS(12, 2, 5)), y = noise(2, EXTENTS(12, 2, 5));
    const opl_model *expected = fitted(&x, &y, OPTIONS(.layout = "ncx"));
    opl_view x_turned = swapped(x, 0, 2), y_turned = swapped(y, 0, 2);
    opl_view x_last = affine(&x_turned, 1, 0, OPL_FLOAT64), y_last = affine(&y_turned, 1, 0, OPL_FLOAT64);
    x_last = opl_view_dense(x_last.data, OPL_FLOAT64, EXTENTS(5, 2, 3, 4));
    const opl_model *model = fitted(&x_last, &y_last, OPTIONS(.layout = "xcnn", .output_layout = "xcn"));
    assert_true(array_difference(model, expected, "multiplier") == 0);

    /* Predictions come in the outputs' layout, with as many sample axes as the inputs have. */
    opl_view first = swapped(predicted(expected, &x, NULL), 0, 2), last = predicted(model, &x_last, NULL);
    assert_int_equal(last.rank, 4);
    last = opl_view_dense(last.data, OPL_FLOAT64, EXTENTS(5, 2, 12));
    assert_at_most(largest_difference(&first, &last), 1e-14);
}

TEST(every_element_type_is_read_by_value)
{
    const struct {
        opl_type type;
        const void *data;
        double expected[3];
    } cases[] = {
        {OPL_BOOL, (uint8_t[]){0, 1, 2}, {0, 1, 1}},
        {OPL_INT8, (int8_t[]){-128, 0, 127}, {-128, 0, 127}},
        {OPL_INT16, (int16_t[]){-32768, 1, 300}, {-32768, 1, 300}},
        {OPL_INT32, (int32_t[]){-70000, 1, 2}, {-70000, 1, 2}},
        {OPL_INT64, (int64_t[]){-5000000000, 1, 2}, {-5e9, 1, 2}},
        {OPL_UINT8, (uint8_t[]){255, 0, 1}, {255, 0, 1}},
        {OPL_UINT16, (uint16_t[]){65535, 0, 1}, {65535, 0, 1}},
        {OPL_UINT32, (uint32_t[]){4000000000, 0, 1}, {4e9, 0, 1}},
        {OPL_UINT64, (uint64_t[]){1ULL << 63, 0, 1}, {0x1p63, 0, 1}},
        {OPL_FLOAT16, (uint16_t[]){0xc100, 0x0001, 0x7bff}, {-2.5, 0x1p-24, 65504}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        opl_view stored = opl_view_dense(cases[i].data, cases[i].type, EXTENTS(1, 3));
        opl_view expected = opl_view_dense(cases[i].expected, OPL_FLOAT64, EXTENTS(1, 3));
        assert_true(largest_difference(&stored, &expected) == 0);
    }
}

TEST(a_plan_serves_any_number_of_samples)
{
    opl_view x = noise(1, EXTENTS(9, 8)), y = noise(2, EXTENTS(9, 8)), fine = zeros(EXTENTS(9, 20));
    const opl_model *model = fitted(&x, &y, NULL);
    opl_plan *plan;
    assert_ok(opl_plan_create(model, &x, &fine, NULL, &plan));
    for (size_t first = 0, count = 1; first < 9; first += count, count += 2) {
        opl_view inputs = some_samples(x, first, count), outputs = some_samples(fine, first, count);
        assert_ok(opl_plan_predict(plan, &inputs, &outputs));
    }
    opl_view expected = predicted(model, &x, OPTIONS(.grid = ALL_AXES(20)));
    assert_true(largest_difference(&fine, &expected) == 0);
    assert_fails(opl_plan_predict(plan, &x, &y), OPL_ERROR_DATA, "make another plan");
    opl_plan_free(plan);

    /* A plan for one sample, which takes a shorter path. */
    opl_view one = some_samples(x, 4, 1), result = zeros(EXTENTS(1, 20));
    expected = some_samples(expected, 4, 1);
    assert_ok(opl_plan_create(model, &one, &result, NULL, &plan));
    assert_ok(opl_plan_predict(plan, &one, &result));
    values_of(&one)[3] = NAN;
    assert_fails(opl_plan_predict(plan, &one, &result), OPL_ERROR_DATA, "sample 0");
    assert_true(largest_difference(&result, &expected) == 0);
    opl_plan_free(plan);
}

TEST(a_predicted_source_rolls_forward_in_any_box)
{
    opl_view x = noise(1, EXTENTS(3, 4, 8)), y = noise(2, EXTENTS(3, 4, 8)), part;
    const opl_model *model = fitted(&x, &y, OPTIONS(.layout = "nnx", .bias = 1));
    opl_view once = predicted(model, &x, NULL), twice = predicted(model, &once, NULL);
    opl_source *inputs, *rolled;
    assert_ok(opl_source_from_view(&x, NULL, &inputs));
    assert_ok(opl_predict_source(model, inputs, 3, NULL, &rolled));
    assert_memory_equal(opl_source_shape(rolled).extents, ((size_t[]){3, 4, 3, 8}), 4 * sizeof(size_t));
    assert_ok(opl_source_read(rolled, (size_t[]){1, 1, 1, 2}, (size_t[]){2, 2, 1, 5}, &part));
    twice = opl_view_dense(twice.data, OPL_FLOAT64, EXTENTS(3, 4, 1, 8));
    opl_view expected = view_part(&twice, (size_t[]){1, 1, 0, 2}, (size_t[]){2, 2, 1, 5});
    assert_true(largest_difference(&part, &expected) == 0);
    opl_source_free(rolled);
    opl_source_free(inputs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(batches_merged_saved_and_loaded_equal_one_fit),
        API_TEST(a_refused_batch_leaves_the_accumulator_as_it_was),
        API_TEST(the_bytes_depend_on_neither_threads_nor_the_source),
        API_TEST(any_storage_order_gives_the_same_model),
        API_TEST(every_element_type_is_read_by_value),
        API_TEST(a_plan_serves_any_number_of_samples),
        API_TEST(a_predicted_source_rolls_forward_in_any_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
