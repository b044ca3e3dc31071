/* The fixed bases and the grid basis: the fast coders against the reference's, and what makes them bases. */
#include "tests/coded/cases.h"
#include <math.h>

static void expect_same(const coder coders[2], const double *in, double size)
{
    const double *fast = run_coder(&coders[0], in), *ref = run_coder(&coders[1], in);
    for (size_t i = 0; i < coders->to; i++)
        assert_near(fast[i], ref[i], size * coder_allowance(&coders[OPL_BACKEND_REF]));
}

/* Fails the test where they differ. False if both refuse to encode. */
static bool backends_code_alike(random_stream *stream, const coded_side *coded, const field_shape *grid)
{
    coder encoders[2], decoders[2];
    opl_status status[2];
    FOR_BACKENDS (backend) {
        status[backend] = encoder_create(coded, grid, backend, "the field", &encoders[backend]);
        assert_ok(decoder_create(coded, grid, backend, &decoders[backend]));
    }
    const double *field = random_values(stream, shape_values(grid)),
                 *code = random_values(stream, coded->code.size);
    if (status[0] == OPL_OK && status[1] == OPL_OK)
        expect_same(encoders, field,
                    sqrt(squared_distance(field, NULL, encoders->from) / (double)shape_points(grid)));
    assert_int_equal(status[0], status[1]);
    expect_same(decoders, code, sqrt(squared_distance(code, NULL, coded->code.size)));
    FOR_BACKENDS (backend) {
        coder_release(&encoders[backend]);
        coder_release(&decoders[backend]);
    }
    return status[0] == OPL_OK;
}

/* Half the cases use another grid than the side's own, which may be too coarse for it. */
TEST(the_backends_agree)
{
    int refused = 0, cases = test_cases(600);
    for (int i = 0; i < cases; i++, release_samples(NULL)) {
        random_stream stream = test_case("coders", i);
        int axes = i % 3 ? 1 : 1 + i / 3 % 4, channels = 1 + (int)random_below(&stream, 2);
        field_shape own = random_grid(&stream, axes, channels, true);
        field_shape grid = i % 2 ? own : random_grid(&stream, axes, channels, true);
        coded_side coded = random_side(&stream, &own, true);
        refused += !backends_code_alike(&stream, &coded, &grid);
    }
    assert_true(refused <= cases / 4);
}

/* Small axes take a matrix product, so these are long enough for FFTW: with few modes, all, and aliased ones. */
TEST(fftws_transforms_agree_with_the_reference)
{
    for (int i = 0; i < 3 * 3 * 2 * 3; i++, release_samples(NULL)) {
        random_stream stream = test_case("long axes", i);
        opl_basis basis = (opl_basis)(i % 3);
        int axis = (int)random_below(&stream, 2), intervals = 130 + i / 9 % 2;
        int half_turns = (int[]){70, intervals, 4 * intervals + 3}[i / 18];
        field_shape grid = {.axes = 2, .channels = 1, .extents = {2, 2}};
        shape_set_points(&grid, axis, (opl_points)(i / 3 % 3));
        grid.extents[axis] = intervals + (grid.points[axis] == OPL_POINTS_CLOSED);
        if (basis == OPL_BASIS_FOURIER && grid.points[axis] == OPL_POINTS_CENTERED && i / 9 % 2)
            grid.offsets[axis] = 0.25;
        coded_side coded = side_of_values(&grid);
        coded.code.bases[axis] = basis;
        coded.code.modes[axis] = basis == OPL_BASIS_FOURIER ? half_turns / 2 : half_turns;
        side_measure(&coded);
        assert_true(backends_code_alike(&stream, &coded, &grid));
    }
}

static bool sees_half_a_mode(const coded_side *coded)
{
    bool found = false;
    for (int a = 0; a < coded->grid.axes; a++)
        found |= coded->code.bases[a] == OPL_BASIS_FOURIER &&
                 coded->code.extents[a] > shape_intervals(&coded->grid, a);
    return found;
}

TEST(a_series_is_recovered_exactly_on_any_points)
{
    for (int i = 0; i < test_cases(300); i++, release_samples(NULL)) {
        random_stream stream = test_case("series", i);
        field_shape grid = random_grid(&stream, 1 + i % 4, 2, true);
        coded_side coded = random_side(&stream, &grid, true);
        if (sees_half_a_mode(&coded))
            continue;
        const double *code = random_values(&stream, coded.code.size);
        const double *again =
            encoded(&coded, &grid, OPL_BACKEND_FAST, decoded(&coded, &grid, OPL_BACKEND_FAST, code));
        assert_at_most(squared_distance(again, code, coded.code.size), 1e-20 * (double)coded.code.size);
    }
}

/* The midpoint rule on n points errs by about K^4 / n^2 for polynomials of degree K, and not at all for waves. */
TEST(the_functions_are_orthonormal)
{
    enum { POINTS = 4000, MODES = 5 };
    field_shape grid = uniform_line(POINTS, OPL_POINTS_CENTERED);
    for (opl_basis basis = OPL_BASIS_FOURIER; basis <= OPL_BASIS_LEGENDRE; basis++)
        FOR_BACKENDS (backend) {
            coded_side coded = side_on(&grid, basis, MODES);
            const double *functions[2 * MODES + 1];
            for (size_t k = 0; k < coded.code.size; k++) {
                double unit[2 * MODES + 1] = {0};
                unit[k] = 1;
                functions[k] = decoded(&coded, &grid, backend, unit);
                for (size_t l = 0; l <= k; l++) {
                    double product = 0;
                    for (int j = 0; j < POINTS; j++)
                        product += functions[k][j] * functions[l][j] / POINTS;
                    assert_near(product, k == l,
                                basis == OPL_BASIS_LEGENDRE ? pow(MODES, 4) / POINTS / POINTS : 1e-13);
                }
            }
        }
}

/* Liu et al.'s Lemma 1, and |D a - w|^2 = |a - E w|^2 + |D E w - w|^2, where the points keep the functions
 * orthonormal in the plain mean square. */
TEST(encoding_shrinks_decoding_keeps_distances_and_the_error_splits)
{
    for (int i = 0; i < test_cases(100); i++, release_samples(NULL)) {
        random_stream stream = test_case("lemma 1", i);
        field_shape grid = random_grid(&stream, 1 + i % 4, 1 + i % 3, false);
        coded_side coded = {.grid = grid};
        for (int a = 0; a < grid.axes; a++) {
            static const opl_basis bases[] = {OPL_BASIS_FOURIER, OPL_BASIS_SINE, OPL_BASIS_COSINE,
                                              OPL_BASIS_GRID};
            grid.extents[a] += 2;
            shape_set_points(&grid, a, OPL_POINTS_CENTERED);
            coded.code.bases[a] = bases[random_below(&stream, 4)];
            coded.code.modes[a] = 1 + (int)random_below(&stream, (size_t)(grid.extents[a] - 1) / 2);
        }
        coded.grid = grid;
        side_measure(&coded);
        size_t values = shape_values(&grid), size = coded.code.size;
        double points = (double)shape_points(&grid), slack = 1e-12 * (double)size;
        const double *u = random_values(&stream, values), *w = random_values(&stream, values),
                     *a = random_values(&stream, size);
        const double *of_u = encoded(&coded, &grid, OPL_BACKEND_FAST, u),
                     *of_w = encoded(&coded, &grid, OPL_BACKEND_FAST, w);
        const double *from_a = decoded(&coded, &grid, OPL_BACKEND_FAST, a),
                     *from_w = decoded(&coded, &grid, OPL_BACKEND_FAST, of_w);
        assert_at_most(squared_distance(of_u, of_w, size), squared_distance(u, w, values) / points + slack);
        assert_near(squared_distance(from_a, from_w, values) / points, squared_distance(a, of_w, size),
                    slack);
        assert_near(squared_distance(from_a, w, values) / points,
                    squared_distance(a, of_w, size) + squared_distance(from_w, w, values) / points, slack);
    }
}

static double projection_error(opl_basis basis, int modes, double (*function)(double))
{
    enum { POINTS = 2000 };
    field_shape grid = uniform_line(POINTS, OPL_POINTS_CENTERED);
    coded_side coded = side_on(&grid, basis, modes);
    double field[POINTS];
    for (int j = 0; j < POINTS; j++)
        field[j] = function(shape_position(&grid, 0, j));
    const double *image =
        decoded(&coded, &grid, OPL_BACKEND_FAST, encoded(&coded, &grid, OPL_BACKEND_FAST, field));
    return sqrt(squared_distance(image, field, POINTS) / POINTS);
}

static double kink(double x)
{
    return fabs(x - 0.5);
}

static double arch(double x)
{
    return x * (1 - x);
}

static double bump(double x)
{
    return exp(sin(2 * M_PI * x));
}

/* Coefficients that fall like k^-p leave an error of K^(1/2 - p). */
TEST(projection_errors_fall_as_smoothness_says)
{
    const struct {
        opl_basis basis;
        double (*function)(double), rate;
    } cases[] = {{OPL_BASIS_FOURIER, kink, 1.5},
                 {OPL_BASIS_FOURIER, exp, 0.5},
                 {OPL_BASIS_SINE, arch, 2.5},
                 {OPL_BASIS_COSINE, arch, 1.5},
                 {OPL_BASIS_LEGENDRE, kink, 1.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double gain = projection_error(cases[i].basis, 32, cases[i].function) /
                      projection_error(cases[i].basis, 64, cases[i].function);
        assert_near(log2(gain), cases[i].rate, 0.07);
    }
    assert_at_most(projection_error(OPL_BASIS_LEGENDRE, 12, exp), 1e-13);
    assert_at_most(projection_error(OPL_BASIS_FOURIER, 14, bump), 1e-13);
}

static double cubic(double x)
{
    return ((x - 2) * x + 0.5) * x + 1;
}

static double resampling_error(const field_shape *from, const field_shape *to, double (*function)(double))
{
    double field[64], worst = 0;
    for (int j = 0; j < from->extents[0]; j++)
        field[j] = function(shape_position(from, 0, j));
    coded_side coded = side_of_values(from);
    const double *image =
        decoded(&coded, to, OPL_BACKEND_FAST, encoded(&coded, from, OPL_BACKEND_FAST, field));
    for (int j = 0; j < to->extents[0]; j++)
        worst = fmax(worst, fabs(image[j] - function(shape_position(to, 0, j))));
    return worst;
}

TEST(interpolation_is_cubic_and_wraps_on_periodic_points)
{
    field_shape fine = uniform_line(101, OPL_POINTS_CLOSED), closed = uniform_line(7, OPL_POINTS_CLOSED);
    field_shape centered = uniform_line(4, OPL_POINTS_CENTERED),
                uneven = uniform_line(5, OPL_POINTS_PERIODIC);
    uneven.coordinates[0] = (const double[]){0.05, 0.2, 0.3, 0.7, 0.9};
    assert_at_most(resampling_error(&closed, &fine, cubic), 1e-14);
    assert_at_most(resampling_error(&centered, &fine, cubic), 1e-14);
    assert_at_most(resampling_error(&uneven, &fine, cubic), 1e-14);
    field_shape coarse = uniform_line(32, OPL_POINTS_PERIODIC), finer = uniform_line(64, OPL_POINTS_PERIODIC);
    assert_near(log2(resampling_error(&coarse, &fine, bump) / resampling_error(&finer, &fine, bump)), 4, 0.2);
    coded_side coded = side_of_values(&coarse);
    random_stream stream = test_case("wrapping", 0);
    const double *image = decoded(&coded, &fine, OPL_BACKEND_FAST, random_values(&stream, 32));
    assert_near(image[100], image[0], 1e-13);
}

TEST(a_degree_that_the_points_cannot_carry_is_refused)
{
    field_shape grid = uniform_line(100, OPL_POINTS_CLOSED);
    coded_side coded = side_on(&grid, OPL_BASIS_LEGENDRE, 90);
    FOR_BACKENDS (backend) {
        coder c;
        assert_fails(encoder_create(&coded, &grid, backend, "x.npy", &c), OPL_ERROR_DATA,
                     "K = 90, only up to 5");
        coder_release(&c);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(the_backends_agree),
        API_TEST(fftws_transforms_agree_with_the_reference),
        API_TEST(a_series_is_recovered_exactly_on_any_points),
        API_TEST(the_functions_are_orthonormal),
        API_TEST(encoding_shrinks_decoding_keeps_distances_and_the_error_splits),
        API_TEST(projection_errors_fall_as_smoothness_says),
        API_TEST(interpolation_is_cubic_and_wraps_on_periodic_points),
        API_TEST(a_degree_that_the_points_cannot_carry_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
