/* The fast coefficients against the reference's. */
#include "fourier_cases.h"
#include "tolerances.h"
#include <stdlib.h>

enum { MOST_FIELDS = 9 };

static void expect_same_field(const test_fields *batch, size_t half, size_t field,
                              const double complex *actual, const double complex *expected)
{
    size_t channels = (size_t)batch->grid.channels, sample = field / channels, channel = field % channels;
    field_size size = field_size_of(batch, sample, (int)channel);
    double tolerance = coefficient_tolerance(&batch->grid, size.variance, size.energy, size.proved);
    for (size_t h = 0, i = sample * half * channels + channel; h < half; h++, i += channels)
        assert_at_most(cabs(actual[i] - expected[i]), tolerance);
    assert_true(cimag(actual[sample * half * channels + channel]) == 0);
}

static void expect_agreement(const test_fields *batch, const int *modes)
{
    size_t half = fourier_half_count(batch->grid.axes, modes), channels = (size_t)batch->grid.channels;
    double energies[MOST_FIELDS], expected_energies[MOST_FIELDS];
    double complex *expected = coefficients_on(&on_ref, batch, modes, expected_energies);
    for (int variant = 0; next_variant(&variant);) {
        double complex *actual = coefficients_on(&on_fast, batch, modes, energies);
        for (size_t field = 0; field < batch->fields.count * channels; field++) {
            field_size size = field_size_of(batch, field / channels, (int)(field % channels));
            expect_same_field(batch, half, field, actual, expected);
            assert_near(energies[field], expected_energies[field],
                        energy_tolerance(&batch->grid, size.variance, size.energy));
        }
        free(actual);
    }
    free(expected);
}

TEST(random_fields_have_the_reference_coefficients)
{
    for (int i = 0; i < test_cases(160); i++) {
        random_stream random = test_case("transform", i);
        fast_grid grid = random_grid(&random, 1 + i % FAST_MAX_AXES, i % 13 == 0 ? 1100 : 300);
        int modes[FAST_MAX_AXES];
        random_modes(&random, &grid, &grid, true, modes);
        test_fields batch = fields_create(&random, &grid, 1 + random_below(&random, 3));
        fields_fill(&random, &batch);
        expect_agreement(&batch, modes);
        fields_destroy(&batch);
    }
}

TEST(grids_of_several_panels_and_runs_agree)
{
    const int extents[][2] = {{72, 150}, {37, 260}, {38, 131}, {3, 1100}, {128, 128}};
    for (int i = 0; i < 2 * (int)COUNT_OF(extents); i++) {
        random_stream random = test_case("large transform", i);
        fast_grid grid = {2, 1, {extents[i / 2][0], extents[i / 2][1]}, {0}, i % 2};
        test_fields batch = fields_create(&random, &grid, 1);
        fields_fill(&random, &batch);
        expect_agreement(&batch, (int[]){grid.extents[0] < 24 ? 1 : 12, 9});
        fields_destroy(&batch);
    }
}

TEST(values_whose_squares_leave_a_float_keep_their_digits)
{
    const double units[] = {1e-42, 1e-30, 1e-19, 1e19, 1e37};
    for (int i = 0; i < (int)COUNT_OF(units); i++) {
        random_stream random = test_case("units", i);
        test_fields batch = fields_create(NULL, &(fast_grid){2, 1, {20, 32}, {0}, true}, 1);
        for (size_t point = 0; point < batch.points; point++)
            field_set(&batch, 0, 0, point, units[i] * random_normal(&random));
        expect_agreement(&batch, (int[]){9, 15});
        fields_destroy(&batch);
    }
}

/* The mean is guessed from a few points, so one of these spikes misleads the guess. */
TEST(a_spike_anywhere_costs_no_digits)
{
    test_fields batch = fields_create(NULL, &(fast_grid){1, 1, {2048}, {0}, true}, 1);
    void *transform;
    assert_ok(fourier_fast_backend.transform->create(&batch.grid, (int[]){0}, &on_fast, &transform));
    for (size_t point = 0; point < batch.points; point++)
        field_set(&batch, 0, 0, point, 0);
    for (size_t spike = 0; spike < batch.points; spike++) {
        double complex mean;
        double energy;
        field_set(&batch, 0, 0, spike, 0.7);
        assert_ok(fourier_fast_backend.transform->run(transform, &batch.fields, &mean, &energy));
        double height = field_get(&batch, 0, 0, spike), exact = height * height / (double)batch.points;
        assert_near(energy, exact, energy_tolerance(&batch.grid, exact, exact));
        assert_near(creal(mean), height / (double)batch.points,
                    fast_coefficient_bound(&batch.grid, exact, exact));
        field_set(&batch, 0, 0, spike, 0);
    }
    fourier_fast_backend.transform->free(transform);
    fields_destroy(&batch);
}

TEST(a_constant_field_has_only_its_mean)
{
    for (int variant = 0; next_variant(&variant);) {
        test_fields batch = fields_create(NULL, &(fast_grid){2, 1, {11, 21}, {0}, true}, 1);
        for (size_t point = 0; point < batch.points; point++)
            field_set(&batch, 0, 0, point, 101325.1);
        double complex *coefficients = coefficients_on(&on_fast, &batch, (int[]){5, 10}, NULL);
        for (size_t h = 0; h < fourier_half_count(2, (int[]){5, 10}); h++)
            assert_true(coefficients[h] == (h == 0 ? field_get(&batch, 0, 0, 0) : 0));
        free(coefficients);
        fields_destroy(&batch);
    }
}

TEST(a_value_that_is_not_finite_is_found_anywhere)
{
    const transform_operations *operations = fourier_fast_backend.transform;
    for (int i = 0; i < test_cases(60); i++) {
        random_stream random = test_case("not finite", i);
        fast_grid grid = random_grid(&random, 1 + i % FAST_MAX_AXES, 600);
        test_fields batch = fields_create(&random, &grid, 2);
        fields_fill(&random, &batch);
        const double faults[] = {NAN, INFINITY, -1e200};
        field_set(&batch, (size_t)i % 2, grid.channels - 1, random_below(&random, batch.points),
                  faults[i % 3]);
        for (int variant = 0; next_variant(&variant);) {
            double complex coefficients[MOST_FIELDS];
            void *transform;
            assert_ok(operations->create(&grid, (int[FAST_MAX_AXES]){0}, &on_fast, &transform));
            assert_fails(operations->run(transform, &batch.fields, coefficients, NULL), OPL_ERROR_DATA,
                         "finite");
            operations->free(transform);
        }
        fields_destroy(&batch);
    }
}

TEST(direct_sums_serve_few_modes_unless_their_table_would_dwarf_the_field)
{
    const struct {
        fast_grid grid;
        int modes[2], summed;
    } cases[] = {{{1, 1, {8192}}, {4}, 1},           {{1, 1, {8 * 131071}}, {40}, 0},
                 {{2, 1, {421, 421}}, {12, 12}, 2},  {{2, 1, {421, 421}}, {210, 210}, 0},
                 {{2, 1, {131071, 16}}, {40, 2}, 0}, {{2, 1, {43, 131071}}, {2, 60}, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(fast_summed_axes(&cases[i].grid, cases[i].modes), cases[i].summed);
}

TEST(modes_too_many_to_count_are_refused)
{
    fast_grid grid = {4, 1, {2, 2, 2, 2}, {0}, false};
    void *transform;
    assert_fails(fourier_fast_backend.transform->create(&grid, (int[]){1 << 30, 1 << 30, 1 << 30, 1 << 30},
                                                        &on_fast, &transform),
                 OPL_ERROR_MEMORY, "memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_fields_have_the_reference_coefficients),
        cmocka_unit_test(grids_of_several_panels_and_runs_agree),
        cmocka_unit_test(values_whose_squares_leave_a_float_keep_their_digits),
        cmocka_unit_test(a_spike_anywhere_costs_no_digits),
        cmocka_unit_test(a_constant_field_has_only_its_mean),
        cmocka_unit_test(a_value_that_is_not_finite_is_found_anywhere),
        cmocka_unit_test(direct_sums_serve_few_modes_unless_their_table_would_dwarf_the_field),
        cmocka_unit_test(modes_too_many_to_count_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
