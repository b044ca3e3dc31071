/* What only diagnosing and smoothing compute, with each instruction set: against a transform of each grid, and against
 * the reference. */
#include "fourier_cases.h"
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void fill_with_noise(random_stream *random, const test_fields *batch)
{
    for (size_t sample = 0; sample < batch->fields.count; sample++)
        for (int c = 0; c < batch->grid.channels; c++)
            for (size_t point = 0; point < batch->points; point++)
                field_set(batch, sample, c, point, random_uniform(random) - 0.25);
}

typedef struct {
    int axes, p, q;
    bool single;
    fast_nested_level levels[FAST_MOST_NESTED];
} nested_case;

static const nested_case nested_cases[] = {
    {1,
     1,
     1,
     false,
     {{{2100}, {1050}}, {{1050}, {524}}, {{525}, {9}, true}, {{175}, {87}}, {{2100}, {128}, true}}},
    {2,
     1,
     1,
     false,
     {{{48, 64}, {24, 32}},
      {{24, 32}, {3, 5}},
      {{12, 16}, {3, 5}},
      {{6, 8}, {2, 3}},
      {{48, 64}, {3, 5}, true}}},
    {2,
     3,
     2,
     true,
     {{{45, 30}, {22, 15}, true}, {{15, 15}, {7, 7}, true}, {{5, 5}, {2, 2}}, {{45, 30}, {22, 15}}}},
    {3,
     2,
     1,
     false,
     {{{6, 7, 20}, {3, 3, 10}},
      {{3, 7, 10}, {1, 0, 4}},
      {{3, 7, 5}, {1, 3, 2}},
      {{6, 7, 20}, {0, 1, 1}, true}}},
    {4, 4, 1, false, {{{4, 1, 6, 2}, {2, 0, 3, 1}}, {{2, 1, 3, 2}, {0, 0, 1, 0}, true}}}};

static int level_count(const nested_case *given)
{
    int count = 0;
    while (count < FAST_MOST_NESTED && given->levels[count].extents[0])
        count++;
    return count;
}

static test_pairs pairs_on_level(const test_pairs *own, const fast_nested_level *level)
{
    test_pairs pairs = *own;
    pairs.centered = level->centered;
    for (int a = 0; a < own->problem.input.axes; a++) {
        int step = own->problem.input.extents[a] / level->extents[a];
        pairs.inputs.fields.strides[a] *= step;
        pairs.outputs.fields.strides[a] *= step;
        pairs.problem.input.extents[a] = pairs.problem.output.extents[a] = level->extents[a];
        pairs.problem.modes[a] = level->modes[a];
    }
    return pairs;
}

/* Of a second pass, which must not remember the first. False if the grids do not go by FFT. */
static bool take_nested(const nested_case *given, const test_pairs *pairs, int threads, size_t batch,
                        fast_moments *moments)
{
    fast_nested *nested;
    fast_moments *each[FAST_MOST_NESTED];
    assert_ok(nested_sums_create(&pairs->problem.input, &pairs->problem.output, given->levels,
                                 level_count(given), &(opl_options){.threads = threads}, &nested));
    if (!nested)
        return false;
    for (int l = 0; l < level_count(given); l++) {
        test_pairs coarse = pairs_on_level(pairs, &given->levels[l]);
        assert_ok(moments_create(&coarse.problem, coarse.centered, each[l] = &moments[l]));
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t first = 0, count = pass ? pairs->inputs.fields.count : 2; first < count; first += batch) {
            fast_fields inputs = fields_slice(&pairs->inputs.fields, first, size_min(batch, count - first));
            fast_fields outputs = fields_slice(&pairs->outputs.fields, first, inputs.count);
            assert_int_equal(fast_nested_add(nested, &inputs, &outputs), FAST_OK);
        }
        fast_nested_take(nested, each);
    }
    fast_nested_free(nested);
    return true;
}

static void expect_close(const void *actual, const void *expected, size_t reals, double tolerance)
{
    const double *a = actual, *b = expected;
    if (reals && !(a && b))
        fail_with("an array is missing");
    for (size_t i = 0; i < reals; i++)
        if (!(fabs(a[i] - b[i]) <= tolerance * (1 + fabs(b[i]))))
            fail_with("number %zu is %.17g, not %.17g", i, a[i], b[i]);
}

static void expect_moments(const fast_moments *a, const fast_moments *b, double tolerance)
{
    size_t p = (size_t)a->p, q = (size_t)a->q;
    assert_int_equal(a->samples, b->samples);
    expect_close(a->gram, b->gram, 2 * a->modes * p * p, tolerance);
    expect_close(a->cross, b->cross, 2 * a->modes * q * p, tolerance);
    expect_close(a->power, b->power, a->modes * q, tolerance);
    expect_close(a->mean, b->mean, a->centered ? 2 * a->modes * (p + q) : 0, tolerance);
}

static test_pairs nested_pairs(int index, size_t samples)
{
    const nested_case *given = &nested_cases[index];
    random_stream random = test_case("nested", index);
    fast_grid input = {given->axes, given->p, .single = given->single};
    memcpy(input.extents, given->levels->extents, sizeof input.extents);
    fast_grid output = input;
    output.channels = given->q;
    test_pairs pairs = {
        {input, output}, fields_create(NULL, &input, samples), fields_create(NULL, &output, samples)};
    fill_with_noise(&random, &pairs.inputs);
    fill_with_noise(&random, &pairs.outputs);
    return pairs;
}

TEST(nested_sums_are_those_of_each_grid_alone_whatever_the_threads_and_batches)
{
    for (int index = 0; index < (int)COUNT_OF(nested_cases); index++) {
        const nested_case *given = &nested_cases[index];
        /* The first three have several blocks. */
        test_pairs pairs = nested_pairs(index, index < 3 ? 130 : 9);
        fast_moments alone[FAST_MOST_NESTED] = {0};
        for (int l = 0; l < level_count(given); l++) {
            test_pairs coarse = pairs_on_level(&pairs, &given->levels[l]);
            alone[l] = moments_on(&on_fast, &coarse, 0, pairs.inputs.fields.count, SIZE_MAX);
        }
        for (int variant = 0; next_variant(&variant);) {
            fast_moments serial[FAST_MOST_NESTED] = {0}, parallel[FAST_MOST_NESTED] = {0};
            if (!take_nested(given, &pairs, 1, 7, serial)) {
                assert_int_not_equal(fast_forced.path, FAST_PATH_FFT);
                continue;
            }
            assert_true(take_nested(given, &pairs, 3, 100, parallel));
            expect_close(serial->energy, alone->energy, (size_t)given->p + (size_t)given->q, 1e-6);
            expect_close(serial->variance, alone->variance, (size_t)given->p + (size_t)given->q, 1e-6);
            for (int l = 0; l < level_count(given); l++) {
                expect_moments(&serial[l], &alone[l], given->single ? 1e-6 : 1e-13);
                expect_moments(&parallel[l], &serial[l], 0);
                moments_release(&serial[l]);
                moments_release(&parallel[l]);
            }
        }
        for (int l = 0; l < level_count(given); l++)
            moments_release(&alone[l]);
        pairs_destroy(&pairs);
    }
}

typedef enum { NOISE, OFFSET, SILENT_CHANNEL, EQUAL_CHANNELS, EQUAL_MEANS } input_kind;

typedef struct {
    size_t samples, p, q, rows, columns;
    input_kind kind;
    opl_options options;
} diagnosis_case;

static double input_value(random_stream *random, const diagnosis_case *given, const double *values, size_t i)
{
    size_t points = given->rows * given->columns, channel = i / points % given->p;
    if (given->kind == SILENT_CHANNEL && channel == 1)
        return 0;
    if (given->kind == EQUAL_CHANNELS && channel == 1)
        return values[i - points];
    if (given->kind == EQUAL_MEANS && i % points == points - 1) {
        double sum = 0;
        for (size_t k = 1; k < points; k++)
            sum += values[i - k];
        return 1 - sum;
    }
    return random_uniform(random) - 0.5 + (given->kind == OFFSET ? 1e5 : 0);
}

static json_t *report_of(const diagnosis_case *given, opl_backend backend, const opl_view *views)
{
    opl_options options = given->options;
    options.size = sizeof options;
    options.layout = given->rows > 1 ? "ncxy" : "ncx";
    options.threads = 1;
    options.backend = backend;
    opl_diagnosis *diagnosis;
    char *text;
    assert_ok(opl_diagnose(&views[0], &views[1], &options, &diagnosis));
    assert_ok(opl_diagnosis_describe(diagnosis, &text));
    json_t *report = json_loads(text, 0, NULL);
    opl_text_free(text);
    opl_diagnosis_free(diagnosis);
    return report;
}

static void expect_same_json(json_t *actual, json_t *expected)
{
    if (json_is_number(expected)) {
        double value = json_number_value(expected);
        assert_near(json_number_value(actual), value, 1e-8 * (0.1 + fabs(value)));
    } else if (json_is_array(expected)) {
        assert_int_equal(json_array_size(actual), json_array_size(expected));
        for (size_t i = 0; i < json_array_size(expected); i++)
            expect_same_json(json_array_get(actual, i), json_array_get(expected, i));
    } else if (json_is_object(expected)) {
        for (void *at = json_object_iter(expected); at; at = json_object_iter_next(expected, at))
            expect_same_json(json_object_get(actual, json_object_iter_key(at)), json_object_iter_value(at));
    } else {
        assert_true(json_equal(actual, expected));
    }
}

TEST(the_whole_report_is_the_references)
{
    static const diagnosis_case cases[] = {
        {40, 1, 1, 1, 24, NOISE, {.ridge = 0.001}},
        {16, 1, 1, 1, 16, OFFSET},
        {16, 1, 2, 6, 8, NOISE, {.bias = 1, .modes = {1, {1}}, .train_grid = {2, {3, 4}}}},
        {24, 2, 1, 1, 16, NOISE, {.bound = 1.2}},
        {24, 2, 2, 1, 16, NOISE, {.auto_modes = 1}},
        {9, 3, 2, 1, 24, SILENT_CHANNEL},
        {9, 3, 1, 1, 16, EQUAL_CHANNELS, {.bias = 1}},
        {24, 2, 1, 1, 16, EQUAL_MEANS},
        {12, 5, 2, 1, 12, NOISE, {.bias = 1}},
        {6, 2, 2, 1, 45, NOISE, {.smooth = 9, .bias = 1}},
        {4, 1, 1, 6, 7, NOISE, {.smooth = 2}}};
    for (int index = 0; index < (int)COUNT_OF(cases); index++) {
        const diagnosis_case *given = &cases[index];
        random_stream random = test_case("diagnosis", index);
        size_t points = given->rows * given->columns;
        double *x = test_allocate(given->samples * given->p * points, sizeof *x);
        double *y = test_allocate(given->samples * given->q * points, sizeof *y);
        for (size_t i = 0; i < given->samples * given->p * points; i++)
            x[i] = input_value(&random, given, x, i);
        for (size_t i = 0; i < given->samples * given->q * points; i++)
            y[i] = x[i / points / given->q * given->p * points + (i + 1) % points] + random_uniform(&random);
        opl_view views[2];
        for (int s = 0; s < 2; s++) {
            size_t extents[] = {given->samples, s ? given->q : given->p,
                                given->rows > 1 ? given->rows : given->columns, given->columns};
            views[s] = opl_view_dense(s ? y : x, OPL_FLOAT64, given->rows > 1 ? 4 : 3, extents);
        }
        json_t *expected = report_of(given, OPL_BACKEND_REF, views);
        for (int variant = 0; next_variant(&variant);) {
            json_t *actual = report_of(given, OPL_BACKEND_FAST, views);
            expect_same_json(actual, expected);
            json_decref(actual);
        }
        json_decref(expected);
        free(x);
        free(y);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_sums_are_those_of_each_grid_alone_whatever_the_threads_and_batches),
        cmocka_unit_test(the_whole_report_is_the_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
