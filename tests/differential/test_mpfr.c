/* The reference in doubles against its defining sums in 160 bits, within the reference's share of the
 * tolerances that the other differential tests use. Most proofs are about reals, and this is about the gap. */
#include "exact_fourier.h"
#include "fourier_cases.h"
#include "ref/coefficient.h"
#include "ref/estimate.h"
#include "ref/field.h"
#include "ref/grid.h"
#include "ref/moments.h"
#include "ref/multiplier.h"
#include "ref/point_value.h"
#include "ref/predict.h"
#include "ref/sum.h"
#include "ref/transform.h"
#include "ref/wave.h"
#include "reference/fields.h"
#include "tolerances.h"
#include <stdlib.h>

typedef struct {
    fast_grid shape;
    ref_grid grid;
    int points;
    double *field;
    ref_wave scratch;
} field_case;

static field_case case_on(fast_grid shape)
{
    field_case c = {.shape = shape};
    assert_ok(ref_grid_of(&shape, &c.grid));
    c.points = ref_grid_points(c.grid);
    c.field = test_allocate(3 * (size_t)c.points, sizeof *c.field);
    c.scratch = (ref_wave){c.field + c.points, c.field + 2 * c.points};
    return c;
}

/* Noise, in every third case around a far larger mean. */
static field_case random_case(random_stream *random, int index)
{
    fast_grid shape = random_grid(random, 1 + index % REF_MAX_AXES, 300);
    if (index % 5 == 0)
        shape.offsets[0] = random_uniform(random);
    field_case c = case_on(shape);
    for (int x = 0; x < c.points; x++)
        c.field[x] = random_normal(random) + (index % 3 == 0 ? 101325 : 0);
    return c;
}

/* Each component within `reach` times Nyquist. */
static ref_frequency random_frequency(random_stream *random, ref_grid grid, int reach)
{
    ref_frequency m = {{0}};
    for (int a = 0; a < grid.axes; a++) {
        int highest = reach * grid.extent[a] / 2;
        m.along[a] = (int)random_below(random, 2 * highest + 1) - highest;
    }
    return m;
}

static ref_complex random_complex(random_stream *random)
{
    double re = random_normal(random);
    return (ref_complex){re, random_normal(random)};
}

static double modulus(ref_complex z)
{
    return hypot(z.re, z.im);
}

TEST(coefficients_match_their_defining_sums)
{
    for (int i = 0; i < test_cases(120); i++) {
        random_stream random = test_case("mpfr coefficient", i);
        field_case c = random_case(&random, i);
        double tolerance = ref_coefficient_tolerance(&c.shape, exact_mean_square(c.field, c.points, false),
                                                     ref_coefficient_bound(c.field, c.points));
        ref_frequency modes[] = {
            {{0}}, random_frequency(&random, c.grid, 1), random_frequency(&random, c.grid, 2)};
        for (size_t k = 0; k < COUNT_OF(modes); k++) {
            ref_complex actual = ref_coefficient(c.grid, modes[k], c.field, c.scratch);
            ref_complex exact = exact_coefficient(c.grid, modes[k], c.field, c.points);
            assert_at_most(hypot(actual.re - exact.re, actual.im - exact.im), tolerance);
        }
        free(c.field);
    }
}

static field_case case_with_any_offsets(random_stream *random, int index)
{
    fast_grid shape = random_grid(random, 1 + index % REF_MAX_AXES, 300);
    for (int a = 0; a < shape.axes; a++)
        shape.offsets[a] = random_below(random, 4) == 0 ? nextafter(1, 0) : random_uniform(random);
    return case_on(shape);
}

TEST(the_proved_bound_holds_from_underflow_to_its_largest_values)
{
    const double scales[] = {0x1p-1070, 0x1p-600, 1, 0x1p150, 0x1p298};
    for (int i = 0; i < test_cases(60); i++) {
        random_stream random = test_case("mpfr proved bound", i);
        field_case c = case_with_any_offsets(&random, i);
        double scale = scales[i % COUNT_OF(scales)];
        /* Noise, noise about a mean, or one spike. */
        for (int x = 0; x < c.points; x++)
            c.field[x] = i % 3 == 2 ? 0 : scale * (1 - ldexp(random_uniform(&random), i % 3 ? -20 : 1));
        c.field[random_below(&random, c.points)] = scale;
        ref_frequency modes[] = {
            {{0}}, random_frequency(&random, c.grid, 1), random_frequency(&random, c.grid, 2)};
        ref_complex actual[COUNT_OF(modes)];
        double mean = ref_field_mean(c.field, c.points), bound = ref_coefficient_bound(c.field, c.points);
        ref_transform(c.grid, modes, COUNT_OF(modes), c.field, &mean, 1, c.scratch, actual);
        for (size_t k = 0; k < COUNT_OF(modes); k++) {
            ref_complex exact = exact_coefficient(c.grid, modes[k], c.field, c.points);
            assert_at_most(hypot(actual[k].re - exact.re, actual[k].im - exact.im),
                           ref_nyquist_weight(c.grid, modes[k]) == 0 ? 0 : bound);
        }
        free(c.field);
    }
}

TEST(the_bound_is_641_roundoffs_of_the_mean_magnitude)
{
    assert_near(ref_coefficient_bound((double[]){3, -5, 0, -8}, 4), 641 * DOUBLE_ROUNDOFF * 4, 0);
    assert_near(ref_coefficient_bound((double[]){0}, 1), 641 * DOUBLE_ROUNDOFF * 0x1p-600, 0);
}

TEST(waves_keep_within_the_proved_bound_on_the_longest_axes)
{
    const ref_complex cosine = {1, 0}, sine = {0, -1};
    for (int i = 0; i < test_cases(400); i++) {
        random_stream random = test_case("mpfr wave", i);
        ref_grid grid = {.axes = 1 + i % REF_MAX_AXES};
        int longest = (int)pow(INT_MAX, 1.0 / grid.axes);
        for (int a = 0; a < grid.axes; a++) {
            grid.extent[a] = longest - (int)random_below(&random, longest / 2);
            grid.offset[a] = random_uniform(&random);
        }
        ref_frequency m = random_frequency(&random, grid, 1);
        int x = (int)random_below(&random, ref_grid_points(grid));
        ref_complex wave = ref_wave_at(grid, m, x);
        assert_near(wave.re, exact_series(grid, &m, &cosine, 1, x), 152 * DOUBLE_ROUNDOFF);
        assert_near(wave.im, exact_series(grid, &m, &sine, 1, x), 152 * DOUBLE_ROUNDOFF);
    }
}

TEST(mean_squares_and_variances_match)
{
    for (int i = 0; i < test_cases(120); i++) {
        random_stream random = test_case("mpfr variance", i);
        field_case c = random_case(&random, i);
        double energy = exact_mean_square(c.field, c.points, false);
        double variance = exact_mean_square(c.field, c.points, true);
        double relative = ref_roundings(&c.shape) * DOUBLE_ROUNDOFF;
        assert_near(ref_field_mean_square(c.field, c.points), energy, relative * energy);
        assert_near(ref_field_variance(c.field, c.points), variance,
                    relative * variance + pow(ref_first_order_bound(&c.shape, energy), 2));
        free(c.field);
    }
}

enum { MODES = 40 };

/* By ref_predict, with the spectrum as the bias. It counts each mode but the first twice. */
static void predict_series(const field_case *c, const ref_frequency *modes, const ref_complex *spectrum)
{
    ref_grid point = {.axes = c->grid.axes, .extent = {1, 1, 1, 1}};
    ref_problem problem = {{point, 1}, {c->grid, 1}, modes, MODES};
    ref_complex none[MODES] = {{0}}, bias[MODES] = {spectrum[0]}, coefficient;
    for (int k = 1; k < MODES; k++)
        bias[k] = (ref_complex){spectrum[k].re / 2, spectrum[k].im / 2};
    double input = 1, mean;
    ref_predict(problem, none, bias, 1, &input, c->scratch, (ref_side_room){&mean, &coefficient}, c->field);
}

TEST(predictions_match_even_far_beyond_nyquist)
{
    for (int i = 0; i < test_cases(120); i++) {
        random_stream random = test_case("mpfr predict", i);
        field_case c = case_on(random_grid(&random, 1 + i % REF_MAX_AXES, 300));
        /* m times the offset is the one product that is not reduced exactly, unless the offset is 0 or 1/2. */
        bool far = i % 3 == 0;
        for (int a = 0; far && a < c.grid.axes; a++)
            c.grid.offset[a] = 0.5 * (double)random_below(&random, 2);
        ref_frequency modes[MODES];
        ref_complex spectrum[MODES];
        double total = 0;
        for (int k = 0; k < MODES; k++) {
            modes[k] = random_frequency(&random, c.grid, far ? 100000 : 4);
            spectrum[k] = random_complex(&random);
            total += modulus(spectrum[k]);
        }
        int x = (int)random_below(&random, c.points);
        double exact = exact_series(c.grid, modes, spectrum, MODES, x);
        double tolerance = prediction_tolerance(&c.shape, false, MODES, 0, 0, total);
        assert_near(ref_predict_point(c.grid, modes, MODES, spectrum, x), exact, tolerance);
        predict_series(&c, modes, spectrum);
        assert_near(c.field[x], exact, tolerance);
        free(c.field);
    }
}

TEST(a_row_of_the_multiplier_matches)
{
    enum { P = 5 };
    for (int i = 0; i < test_cases(100); i++) {
        random_stream random = test_case("mpfr multiplier", i);
        ref_complex row[P], input[P], bias = random_complex(&random), actual;
        double total = modulus(bias);
        for (int j = 0; j < P; j++) {
            row[j] = random_complex(&random);
            input[j] = random_complex(&random);
            total += modulus(row[j]) * modulus(input[j]);
        }
        ref_apply_multiplier(row, &bias, 1, P, input, &actual);
        ref_complex exact = exact_affine(row, input, P, bias);
        assert_near(actual.re, exact.re, (P + 3) * DOUBLE_ROUNDOFF * total);
        assert_near(actual.im, exact.im, (P + 3) * DOUBLE_ROUNDOFF * total);
    }
}

/* Streamed in two parts, which are then merged. */
static ref_moments moments_of(const ref_complex *x, const ref_complex *y, int count, int split)
{
    ref_moments parts[2] = {{0}};
    for (int i = 0; i < count; i++)
        parts[i >= split] = ref_moments_add(parts[i >= split], x[i], y[i]);
    return ref_moments_merge(parts[0], parts[1]);
}

TEST(statistics_and_multipliers_match)
{
    enum { MOST = 60 };
    for (int i = 0; i < test_cases(100); i++) {
        random_stream random = test_case("mpfr estimate", i);
        int count = 2 + (int)random_below(&random, MOST - 1), split = (int)random_below(&random, count);
        ref_complex v[MOST], w[MOST];
        for (int s = 0; s < count; s++) {
            v[s] = random_complex(&random);
            w[s] = random_complex(&random);
            v[s].re += i % 3 == 0 ? 1000 : 0;
        }
        bool bias = i % 2;
        uncertain_norm v_norm = {sqrt(exact_moment(v, v, count, false).re), 0};
        uncertain_norm w_norm = {sqrt(exact_moment(w, w, count, false).re), 0};
        double a = exact_moment(v, v, count, bias).re, a_error = product_tolerance(v_norm, v_norm, count);
        ref_complex b = exact_moment(w, v, count, bias);
        double b_error = product_tolerance(w_norm, v_norm, count);

        ref_moments gram = moments_of(v, v, count, split), cross = moments_of(w, v, count, split);
        assert_near(ref_moment(gram, bias).re, a, a_error);
        assert_near(ref_moment(cross, bias).re, b.re, b_error);
        assert_near(ref_moment(cross, bias).im, b.im, b_error);
        ref_complex lambda = ref_solve_mode(gram, cross, 0, (ref_settings){.bias = bias}).multiplier;
        assert_at_most(hypot(lambda.re - b.re / a, lambda.im - b.im / a),
                       (b_error + modulus(b) / a * a_error) / a);
    }
}

/* Summed in order, these terms would err by far more. */
TEST(a_long_sum_keeps_within_the_proved_bound)
{
    field_case c = case_on((fast_grid){.axes = 1, .channels = 1, .extents = {1 << 20}});
    for (int x = 0; x < c.points; x++)
        c.field[x] = 0.1;
    double exact = 0.1 * c.points;
    assert_near(ref_sum((ref_terms){.a = c.field}, c.points), exact, 64 * DOUBLE_ROUNDOFF * exact);
    free(c.field);
}

/* The threshold for unexcited modes, for one sample of doubles: 256 u^2 (variance + energy / points). */
TEST(noise_on_an_absent_mode_is_under_the_threshold)
{
    for (int i = 0; i < test_cases(200); i++) {
        random_stream random = test_case("mpfr absent", i);
        fast_grid line = {.axes = 1, .channels = 1, .extents = {1 << 16}};
        field_case c = case_on(i == 0 ? line : random_grid(&random, 1 + i % REF_MAX_AXES, 300));
        ref_frequency present = i == 0 ? (ref_frequency){{1}} : random_frequency(&random, c.grid, 1);
        ref_complex amplitude = random_complex(&random);
        for (int x = 0; x < c.points; x++)
            c.field[x] = exact_series(c.grid, &present, &amplitude, 1, x) + (i % 2 ? 101325 : 0);
        double energy = exact_mean_square(c.field, c.points, false);
        double variance = exact_mean_square(c.field, c.points, true);
        for (int k = 0; k < 4; k++) {
            ref_frequency m = i == 0 ? (ref_frequency){{2 + k}} : random_frequency(&random, c.grid, 1);
            int a = (int)random_below(&random, c.grid.axes);
            if (m.along[a] != 0 && abs(m.along[a]) != abs(present.along[a]))
                assert_at_most(modulus(ref_coefficient(c.grid, m, c.field, c.scratch)),
                               16 * DOUBLE_ROUNDOFF * sqrt(variance + energy / c.points));
        }
        free(c.field);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coefficients_match_their_defining_sums),
        cmocka_unit_test(the_proved_bound_holds_from_underflow_to_its_largest_values),
        cmocka_unit_test(the_bound_is_641_roundoffs_of_the_mean_magnitude),
        cmocka_unit_test(waves_keep_within_the_proved_bound_on_the_longest_axes),
        cmocka_unit_test(mean_squares_and_variances_match),
        cmocka_unit_test(predictions_match_even_far_beyond_nyquist),
        cmocka_unit_test(a_row_of_the_multiplier_matches),
        cmocka_unit_test(statistics_and_multipliers_match),
        cmocka_unit_test(a_long_sum_keeps_within_the_proved_bound),
        cmocka_unit_test(noise_on_an_absent_mode_is_under_the_threshold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
