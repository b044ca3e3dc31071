/* opl_transform against sums in 160 bits: the reference is within its bound, and the bound is small. */
#include "tests/differential/exact_fourier.h"
#include "tests/support/testing.h"
#include <complex.h>
#include <math.h>

enum { FIELDS = 6, MOST_POINTS = 48, MOST_MODES = 135 };

/* Noise, a large offset, a spike, the largest and the smallest magnitudes, and zeros. */
static double value_of(int field, int x, random_stream *stream)
{
    double noise = random_normal(stream);
    return (double[FIELDS]){
        noise, 1e9 + noise, x == 1 ? 1e12 : noise, copysign(0x1p298, noise), 1e-310 * noise, 0}[field];
}

static void check_field(ref_grid grid, const double *field, int points, const double complex *coefficients,
                        const double *bound, int modes)
{
    double magnitude = 0;
    for (int x = 0; x < points; x++)
        magnitude += fabs(field[x]) / points;
    for (int k = 0; k < modes; k++) {
        ref_frequency m = {{0}};
        for (int a = grid.axes - 1, rest = k; a >= 0; a--) {
            int highest = grid.extent[a] / 2;
            m.along[a] = rest % (2 * highest + 1) - highest;
            rest /= 2 * highest + 1;
        }
        ref_complex exact = exact_coefficient(grid, m, field, points);
        assert_at_most(cabs(coefficients[k] - (exact.re + exact.im * I)), bound[k]);
        assert_at_most(bound[k], 1001 * 0x1p-53 * magnitude + 1e-150);
    }
}

TEST(the_reference_is_within_its_bound)
{
    static const ref_grid grids[] = {
        {1, {1}}, {1, {37}, {0.5}}, {1, {48}}, {2, {6, 5}, {0.5, 0}}, {4, {2, 3, 2, 4}, {0, 0.5, 0, 0.5}}};
    static double values[FIELDS * MOST_POINTS], bounds[FIELDS * MOST_MODES];
    static double complex found[FIELDS * MOST_MODES];
    for (int i = 0; i < (int)COUNT_OF(grids); i++) {
        ref_grid grid = grids[i];
        random_stream stream = test_case("transform bound", i);
        opl_options options = {sizeof options, OPL_BACKEND_REF, .points = {grid.axes}, .modes = {grid.axes}};
        size_t extents[OPL_MAX_RANK] = {FIELDS};
        int points = 1, modes = 1;
        for (int a = 0; a < grid.axes; a++) {
            extents[a + 1] = (size_t)grid.extent[a];
            options.points.values[a] = grid.offset[a] > 0 ? OPL_POINTS_CENTERED : OPL_POINTS_PERIODIC;
            options.modes.values[a] = grid.extent[a] / 2;
            points *= grid.extent[a];
            modes *= grid.extent[a] / 2 * 2 + 1;
        }
        for (int k = 0; k < FIELDS * points; k++)
            values[k] = value_of(k / points, k % points, &stream);
        opl_view inputs = opl_view_dense(values, OPL_FLOAT64, grid.axes + 1, extents), coefficients;
        assert_ok(opl_transform_shape(&inputs, &options, &coefficients));
        coefficients.data = found;
        opl_view bound = opl_view_dense(bounds, OPL_FLOAT64, coefficients.rank, coefficients.extents);
        assert_ok(opl_transform(&inputs, &options, &coefficients, &bound));
        for (size_t f = 0; f < FIELDS; f++)
            check_field(grid, values + f * points, points, found + f * modes, bounds + f * modes, modes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_reference_is_within_its_bound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
