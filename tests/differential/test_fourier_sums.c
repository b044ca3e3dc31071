/* The fast statistics against the reference's. */
#include "fourier_cases.h"
#include "tolerances.h"
#include <string.h>

enum { MOST_CHANNELS = 6 };

/* Tolerances for one channel, over all the samples. */
typedef struct {
    double coefficients; /* of their 2-norm */
    double energy, variance;
} channel_tolerance;

static channel_tolerance tolerance_of(const test_fields *batch, int channel)
{
    channel_tolerance total = {0};
    double samples = (double)batch->fields.count;
    for (size_t sample = 0; sample < batch->fields.count; sample++) {
        field_size size = field_size_of(batch, sample, channel);
        /* A running mean takes a rounding from each sample. */
        double drift = 2 * samples * DOUBLE_ROUNDOFF;
        total.coefficients = hypot(
            total.coefficients, coefficient_tolerance(&batch->grid, size.variance, size.energy, size.proved) +
                                    drift * sqrt(size.energy));
        total.energy += energy_tolerance(&batch->grid, size.variance, size.energy) + drift * size.energy;
        total.variance +=
            variance_tolerance(&batch->grid, size.variance, size.energy) + drift * size.variance;
    }
    return total;
}

static void expect_same_mode(const fast_moments *actual, const fast_moments *expected, size_t h,
                             const channel_tolerance *tolerances)
{
    size_t p = (size_t)actual->p, q = (size_t)actual->q, n = actual->samples;
    uncertain_norm norms[MOST_CHANNELS] = {{0}};
    for (size_t i = 0; i < p + q; i++) {
        double square = i < p ? creal(expected->gram[(h * p + i) * p + i]) : expected->power[h * q + i - p];
        norms[i] = (uncertain_norm){sqrt(square), tolerances[i].coefficients};
        if (actual->centered)
            assert_at_most(cabs(actual->mean[h * (p + q) + i] - expected->mean[h * (p + q) + i]),
                           norms[i].error / sqrt((double)n));
    }
    for (size_t i = 0; i < p * p; i++)
        assert_at_most(cabs(actual->gram[h * p * p + i] - expected->gram[h * p * p + i]),
                       product_tolerance(norms[i / p], norms[i % p], n));
    for (size_t i = 0; i < q * p; i++)
        assert_at_most(cabs(actual->cross[h * q * p + i] - expected->cross[h * q * p + i]),
                       product_tolerance(norms[p + i / p], norms[i % p], n));
    for (size_t o = 0; o < q; o++)
        assert_near(actual->power[h * q + o], expected->power[h * q + o],
                    product_tolerance(norms[p + o], norms[p + o], n));
}

static void expect_same_moments(const test_pairs *pairs, const fast_moments *actual,
                                const fast_moments *expected)
{
    channel_tolerance tolerances[MOST_CHANNELS] = {{0}};
    assert_int_equal(actual->samples, expected->samples);
    for (int i = 0; i < actual->p + actual->q; i++) {
        tolerances[i] =
            i < actual->p ? tolerance_of(&pairs->inputs, i) : tolerance_of(&pairs->outputs, i - actual->p);
        assert_near(actual->energy[i], expected->energy[i], tolerances[i].energy);
        assert_near(actual->variance[i], expected->variance[i], tolerances[i].variance);
    }
    for (size_t h = 0; h < actual->modes; h++)
        expect_same_mode(actual, expected, h, tolerances);
}

static void expect_agreement(const test_pairs *pairs)
{
    size_t count = pairs->inputs.fields.count;
    fast_moments expected = moments_on(&on_ref, pairs, 0, count, count);
    for (int variant = 0; next_variant(&variant);) {
        fast_moments actual = moments_on(&on_fast, pairs, 0, count, count);
        expect_same_moments(pairs, &actual, &expected);
        moments_release(&actual);
    }
    moments_release(&expected);
}

TEST(random_pairs_have_the_reference_statistics)
{
    for (int i = 0; i < test_cases(80); i++) {
        random_stream random = test_case("sums", i);
        test_pairs pairs = random_pairs(&random, i % 13 == 0 ? 1100 : 300, 1 + random_below(&random, 5));
        expect_agreement(&pairs);
        pairs_destroy(&pairs);
    }
}

TEST(shapes_with_paths_of_their_own_have_the_reference_statistics)
{
    for (int i = 0; i < 2 * SHAPED_CASES; i++) {
        random_stream random = test_case("shaped sums", i);
        fast_grid grid = shaped_grid(&shaped_cases[i / 2], i % 2);
        test_pairs pairs = {.problem = {grid, grid}, .centered = i == 1};
        memcpy(pairs.problem.modes, shaped_cases[i / 2].modes, sizeof pairs.problem.modes);
        pairs.inputs = fields_create(NULL, &grid, 2);
        pairs.outputs = fields_create(&random, &grid, 2);
        fields_fill(&random, &pairs.inputs);
        fields_fill(&random, &pairs.outputs);
        expect_agreement(&pairs);
        pairs_destroy(&pairs);
    }
}

TEST(blocks_of_samples_join_up_to_the_reference_statistics)
{
    for (int i = 0; i < test_cases(4); i++) {
        random_stream random = test_case("blocks", i);
        test_pairs pairs = {
            .problem = {{2, 2, {24, 40}, {0}, i / 2 % 2}, {2, 1, {24, 40}, {0}, false}, {2, 1}},
            .centered = i % 2};
        pairs.inputs = fields_create(&random, &pairs.problem.input, 200);
        pairs.outputs = fields_create(&random, &pairs.problem.output, 200);
        fields_fill(&random, &pairs.inputs);
        fields_fill(&random, &pairs.outputs);
        expect_agreement(&pairs);
        pairs_destroy(&pairs);
    }
}

TEST(merged_parts_have_the_reference_statistics_of_the_whole)
{
    for (int i = 0; i < test_cases(60); i++) {
        random_stream random = test_case("merge", i);
        size_t count = 1 + random_below(&random, 9), cut = random_below(&random, count + 1);
        test_pairs pairs = random_pairs(&random, 100, count);
        fast_moments whole = moments_on(&on_ref, &pairs, 0, count, count);
        fast_moments first = moments_on(&on_fast, &pairs, 0, cut, count);
        fast_moments second = moments_on(&on_fast, &pairs, cut, count - cut, count);
        fourier_fast_backend.sums->merge(&first, &second);
        expect_same_moments(&pairs, &first, &whole);
        moments_release(&whole);
        moments_release(&first);
        moments_release(&second);
        pairs_destroy(&pairs);
    }
}

/* Inputs of one wave along an axis, on a large mean. Errors that repeat in every row do not average out. */
static void fill_with_one_wave(random_stream *random, const test_fields *batch, int axis, double mean)
{
    size_t columns = (size_t)batch->grid.extents[1];
    for (size_t sample = 0; sample < batch->fields.count; sample++) {
        double phase = 2 * M_PI * random_uniform(random);
        for (size_t point = 0; point < batch->points; point++) {
            double x = (double)(axis == 0 ? point / columns : point % columns) / batch->grid.extents[axis];
            field_set(batch, sample, 0, point, mean + 10 * cos(2 * M_PI * x + phase));
        }
    }
}

static void expect_only_excited(const test_pairs *pairs, size_t excited)
{
    size_t count = pairs->inputs.fields.count;
    solve_request request = solve_request_of(&pairs->problem, &on_fast);
    for (int variant = 0; next_variant(&variant);) {
        fast_moments moments = moments_on(&on_fast, pairs, 0, count, count);
        double thresholds[2];
        fourier_thresholds(&moments, &request, thresholds);
        for (size_t h = 1; h < moments.modes; h++)
            assert_int_equal(creal(moments.gram[h]) > thresholds[1], h == excited);
        moments_release(&moments);
    }
}

TEST(rounding_noise_excites_no_absent_mode)
{
    const int extents[][2] = {{16, 16}, {421, 24}, {2048, 32}, {30, 421}};
    for (int i = 0; i < 4 * (int)COUNT_OF(extents); i++) {
        random_stream random = test_case("absent modes", i);
        fast_grid grid = {2, 1, {extents[i / 4][0], extents[i / 4][1]}, {0}, i % 2};
        test_pairs pairs = {.problem = {grid, grid, {7, 7}, roundoff_of(grid.single)}};
        pairs.inputs = pairs.outputs = fields_create(NULL, &grid, 2);
        fill_with_one_wave(&random, &pairs.inputs, i / 2 % 2, 20);
        expect_only_excited(&pairs, i / 2 % 2 ? 1 : 15);
        fields_destroy(&pairs.inputs);
    }
}

TEST(rounding_noise_excites_no_absent_mode_of_a_long_line)
{
    random_stream random = test_case("absent modes of a line", 0);
    fast_grid grid = {1, 1, {1 << 20, 1}, {0}, true};
    test_pairs pairs = {.problem = {grid, grid, {7}, roundoff_of(true)}};
    pairs.inputs = pairs.outputs = fields_create(NULL, &grid, 1);
    fill_with_one_wave(&random, &pairs.inputs, 0, 20);
    expect_only_excited(&pairs, 1);
    fields_destroy(&pairs.inputs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs_have_the_reference_statistics),
        cmocka_unit_test(shapes_with_paths_of_their_own_have_the_reference_statistics),
        cmocka_unit_test(blocks_of_samples_join_up_to_the_reference_statistics),
        cmocka_unit_test(merged_parts_have_the_reference_statistics_of_the_whole),
        cmocka_unit_test(rounding_noise_excites_no_absent_mode),
        cmocka_unit_test(rounding_noise_excites_no_absent_mode_of_a_long_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
