/* The fast solver against the reference, on the same statistics. */
#include "fourier_cases.h"
#include "tolerances.h"
#include <stdlib.h>

static fast_solution solve_on(const opl_options *options, const fast_moments *moments,
                              const solve_request *request)
{
    size_t rows = moments->modes * (size_t)moments->q;
    fast_solution solution = {test_allocate(rows * (size_t)moments->p, sizeof(double complex)),
                              request->bias ? test_allocate(rows, sizeof(double complex)) : NULL, SIZE_MAX};
    for (size_t i = 0; i < rows * (size_t)moments->p; i++)
        solution.multiplier[i] = NAN;
    assert_ok(fourier_backend_for(options)->solve(moments, request, &solution));
    return solution;
}

/* The closed form takes under 16 roundings. Undoing the centring adds terms that may cancel, so their sizes
 * count. With several channels the reference has already judged the residual, and the matrices are the same. */
static double multiplier_tolerance(const fast_moments *moments, const solve_request *request, size_t h)
{
    if (moments->p > 1 || moments->q > 1)
        return 0;
    double n = (double)moments->samples, a = creal(moments->gram[h]), b = cabs(moments->cross[h]);
    if (moments->centered && !request->bias) {
        a += n * pow(cabs(moments->mean[2 * h]), 2);
        b += n * cabs(moments->mean[2 * h]) * cabs(moments->mean[2 * h + 1]);
    }
    return b == 0 ? 0 : 2 * 16 * DOUBLE_ROUNDOFF * b / (a + n * request->ridge);
}

static void expect_same_mode(const fast_moments *moments, const solve_request *request, size_t h,
                             const fast_solution *actual, const fast_solution *expected)
{
    size_t p = (size_t)moments->p, q = (size_t)moments->q;
    double tolerance = multiplier_tolerance(moments, request, h);
    for (size_t i = h * q * p; i < (h + 1) * q * p; i++)
        assert_at_most(cabs(actual->multiplier[i] - expected->multiplier[i]), tolerance);
    for (size_t o = 0; request->bias && o < q; o++) {
        const double complex *mean = moments->mean + h * (p + q);
        double terms = cabs(mean[p + o]);
        for (size_t j = 0; j < p; j++)
            terms += cabs(expected->multiplier[(h * q + o) * p + j] * mean[j]);
        assert_at_most(cabs(actual->bias[h * q + o] - expected->bias[h * q + o]),
                       tolerance * cabs(mean[0]) + 2 * ((double)p + 4) * DOUBLE_ROUNDOFF * terms);
    }
}

/* Makes the last input channel absent, or a multiple of the first. */
static void degrade_inputs(const test_fields *inputs, double factor)
{
    for (size_t sample = 0; sample < inputs->fields.count; sample++)
        for (size_t point = 0; point < inputs->points; point++)
            field_set(inputs, sample, inputs->grid.channels - 1, point,
                      factor * field_get(inputs, sample, 0, point));
}

static solve_request random_request(random_stream *random, const test_pairs *pairs)
{
    opl_options options = on_fast;
    options.bias = pairs->centered && random_below(random, 2);
    options.bound = random_below(random, 2) ? 0 : pow(10, 4 * random_uniform(random) - 3);
    options.ridge = random_below(random, 2) ? 0 : pow(10, 6 * random_uniform(random) - 5);
    options.rcond = random_below(random, 4) ? 0 : 0.1 * random_uniform(random);
    return solve_request_of(&pairs->problem, &options);
}

TEST(random_statistics_have_the_reference_solution)
{
    for (int i = 0; i < test_cases(1000); i++) {
        random_stream random = test_case("solve", i);
        size_t count = 1 + random_below(&random, 8);
        test_pairs pairs = random_pairs(&random, 60, count);
        if (i % 4 == 0)
            degrade_inputs(&pairs.inputs, i % 8 == 0 ? 0 : -4);
        fast_moments moments = moments_on(&on_fast, &pairs, 0, count, count);
        solve_request request = random_request(&random, &pairs);
        fast_solution actual = solve_on(&on_fast, &moments, &request);
        fast_solution expected = solve_on(&on_ref, &moments, &request);
        assert_int_equal(actual.unexcited, expected.unexcited);
        for (size_t h = 0; h < moments.modes; h++)
            expect_same_mode(&moments, &request, h, &actual, &expected);
        free(actual.multiplier);
        free(actual.bias);
        free(expected.multiplier);
        free(expected.bias);
        moments_release(&moments);
        pairs_destroy(&pairs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_statistics_have_the_reference_solution)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
