/* Fields in other memory orders against row-major ones, which the other tests hold against the reference. */
#include "fourier_cases.h"
#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 2 };

/* Extents that fill whole vectors, leave some over, or are narrower than a vector or a cache line. */
static const struct {
    const char *order;
    int extents[FAST_MAX_AXES];
} orders[] = {{"10", {32, 48}},     {"10", {37, 19}},        {"10", {5, 23}},      {"10", {21, 3}},
              {"210", {17, 3, 20}}, {"021", {3, 18, 17}},    {"120", {16, 2, 33}}, {"102", {3, 17, 18}},
              {"012", {3, 16, 19}}, {"3210", {17, 2, 3, 16}}};
static const int few_modes[FAST_MAX_AXES] = {2, 1, 1, 1};

/* The same values twice. */
typedef struct {
    test_fields row_major, ordered;
} twins;

static twins twins_create(int i)
{
    random_stream random = test_case("orders", i);
    const char *order = orders[i / 4].order;
    fast_grid grid = {.channels = 2, .single = i % 2};
    for (; order[grid.axes]; grid.axes++)
        grid.extents[grid.axes] = orders[i / 4].extents[grid.axes];
    twins made = {fields_create(NULL, &grid, SAMPLES), fields_in_order(&grid, SAMPLES, order, i / 2 % 2)};
    fields_fill(&random, &made.row_major);
    for (size_t sample = 0; sample < SAMPLES; sample++)
        for (int channel = 0; channel < grid.channels; channel++)
            for (size_t point = 0; point < made.ordered.points; point++)
                field_set(&made.ordered, sample, channel, point,
                          field_get(&made.row_major, sample, channel, point));
    return made;
}

static void twins_destroy(twins *fields)
{
    fields_destroy(&fields->row_major);
    fields_destroy(&fields->ordered);
}

static size_t mode_count(const twins *fields)
{
    return fourier_half_count(fields->ordered.grid.axes, few_modes);
}

/* With two channels a side. The caller frees the multiplier. */
static fast_predictor *some_predictor(const twins *fields, double complex **multiplier)
{
    const fast_grid *grid = &fields->ordered.grid;
    fast_predictor *predictor;
    *multiplier = coefficients_on(&on_fast, &fields->row_major, few_modes, NULL);
    for (size_t i = 0; i < 4; i++)
        (*multiplier)[i] = 1; /* the mean mode's must be real */
    assert_int_equal(fast_predictor_create(grid, grid, few_modes, *multiplier, NULL,
                                           &(fast_effort){.threads = 1}, &predictor),
                     FAST_OK);
    return predictor;
}

TEST(coefficients_have_the_same_bytes_in_any_order)
{
    for (int i = 0; i < 4 * (int)COUNT_OF(orders); i++) {
        twins fields = twins_create(i);
        for (int variant = 0; next_variant(&variant);) {
            double complex *expected = coefficients_on(&on_fast, &fields.row_major, few_modes, NULL);
            double complex *actual = coefficients_on(&on_fast, &fields.ordered, few_modes, NULL);
            assert_memory_equal(actual, expected, SAMPLES * mode_count(&fields) * 2 * sizeof *actual);
            free(expected);
            free(actual);
        }
        twins_destroy(&fields);
    }
}

TEST(predictions_of_row_major_inputs_are_the_same_in_any_order)
{
    for (int i = 0; i < 4 * (int)COUNT_OF(orders); i++)
        for (int variant = 0; next_variant(&variant);) {
            twins inputs = twins_create(i), outputs = twins_create(i);
            double complex *multiplier;
            fast_predictor *predictor = some_predictor(&inputs, &multiplier);
            assert_int_equal(
                fast_predictor_run(predictor, &inputs.row_major.fields, &outputs.row_major.fields), FAST_OK);
            assert_int_equal(fast_predictor_run(predictor, &inputs.row_major.fields, &outputs.ordered.fields),
                             FAST_OK);
            for (size_t field = 0; field < 2 * (size_t)SAMPLES; field++)
                for (size_t point = 0; point < outputs.ordered.points; point++)
                    assert_true(field_get(&outputs.ordered, field / 2, field % 2, point) ==
                                field_get(&outputs.row_major, field / 2, field % 2, point));
            fast_predictor_free(predictor);
            free(multiplier);
            twins_destroy(&inputs);
            twins_destroy(&outputs);
        }
}

TEST(large_and_infinite_inputs_are_noticed_in_any_order)
{
    for (int i = 0; i < 4 * (int)COUNT_OF(orders); i++) {
        twins inputs = twins_create(i), outputs = twins_create(i);
        const test_fields *from = &inputs.ordered;
        double complex *multiplier;
        fast_predictor *predictor = some_predictor(&inputs, &multiplier);
        assert_int_equal(fast_predictor_run(predictor, &from->fields, &outputs.ordered.fields), FAST_OK);
        assert_true(fast_predictor_stayed_small(predictor));
        field_set(from, 1, 1, from->points - 1, 1e35);
        assert_int_equal(fast_predictor_run(predictor, &from->fields, &outputs.ordered.fields), FAST_OK);
        assert_false(fast_predictor_stayed_small(predictor));
        field_set(from, 1, 1, from->points - 1, INFINITY);
        assert_int_equal(fast_predictor_run(predictor, &from->fields, &outputs.ordered.fields),
                         FAST_NOT_FINITE);
        fast_predictor_free(predictor);
        free(multiplier);
        twins_destroy(&inputs);
        twins_destroy(&outputs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coefficients_have_the_same_bytes_in_any_order),
        cmocka_unit_test(predictions_of_row_major_inputs_are_the_same_in_any_order),
        cmocka_unit_test(large_and_infinite_inputs_are_noticed_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
