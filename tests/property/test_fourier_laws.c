/* The laws of the transform, which need no oracle and so reach any size, and Proposition 3.1. */
#include "subject.h"
#include <stdlib.h>

/* The fast backend's first case is far too large for the reference. */
static fast_grid grid_of_case(property_case *c)
{
    static const int large[OPL_MAX_AXES][OPL_MAX_AXES] = {
        {131071}, {512, 384}, {61, 64, 50}, {17, 16, 18, 20}};
    if (c->index == 0 && c->options.backend == OPL_BACKEND_FAST)
        return subject_grid(c->axes, large[c->axes - 1]);
    return subject_random_grid(&c->random, c->axes);
}

/* The point at sign * j - shift, on each axis. */
static size_t moved_point(const fast_grid *grid, size_t point, int sign, trig_mode shift)
{
    size_t moved = 0, stride = 1;
    for (int a = grid->axes - 1; a >= 0; a--) {
        int n = grid->extents[a], j = (int)(point / stride % (size_t)n);
        moved += stride * (size_t)(((sign * j - shift.m[a]) % n + n) % n);
        stride *= (size_t)n;
    }
    return moved;
}

static trig_mode indices_of(const fast_grid *grid, size_t point)
{
    trig_mode indices = {{0}};
    for (int a = grid->axes - 1; a >= 0; point /= (size_t)grid->extents[a--])
        indices.m[a] = (int)(point % (size_t)grid->extents[a]);
    return indices;
}

TEST(parseval)
{
    FOR_CASES(c, 8)
    {
        fast_grid grid = grid_of_case(&c);
        grid.offsets[0] = c.index % 2 ? 0.5 : 0;
        trig_mode all = subject_all_modes(&grid);
        size_t points = fourier_grid_points(&grid);
        double *u = subject_noise(&c.random, points);
        double complex *found = subject_spectrum(&c.options, &grid, u, all.m);
        long double gap = 0;
        for (size_t j = 0; j < points; j++)
            gap += u[j] * u[j] / (double)points;
        for (size_t i = 0; i < trig_box_size(c.axes, all.m); i++)
            gap -= creal(found[i] * conj(found[i])) /
                   subject_nyquist_weight(&grid, trig_box_mode(c.axes, all.m, i));
        assert_near((double)gap, 0, ROUNDING);
        free(u);
        free(found);
    }
}

TEST(linearity)
{
    FOR_CASES(c, 8)
    {
        fast_grid grid = grid_of_case(&c);
        trig_mode all = subject_all_modes(&grid);
        size_t points = fourier_grid_points(&grid);
        double *u = subject_noise(&c.random, 3 * points), a = random_normal(&c.random),
               b = random_normal(&c.random);
        for (size_t j = 0; j < points; j++)
            u[2 * points + j] = a * u[j] + b * u[points + j];
        double complex *found[3];
        for (size_t f = 0; f < 3; f++)
            found[f] = subject_spectrum(&c.options, &grid, u + f * points, all.m);
        for (size_t i = 0; i < trig_box_size(c.axes, all.m); i++)
            assert_complex_near(found[2][i], a * found[0][i] + b * found[1][i], ROUNDING);
        for (size_t f = 0; f < 3; f++)
            free(found[f]);
        free(u);
    }
}

/* Sign 1 is a shift, which turns each coefficient. Sign -1 reflects too, which takes c_m to c_-m. */
static void assert_moving_turns_the_spectrum(property_case *c, int sign)
{
    fast_grid grid = grid_of_case(c);
    trig_mode all = subject_all_modes(&grid), shift = trig_random_mode(&c->random, c->axes, 100);
    size_t points = fourier_grid_points(&grid);
    double *u = subject_noise(&c->random, 2 * points);
    for (size_t j = 0; j < points; j++)
        u[points + j] = u[moved_point(&grid, j, sign, shift)];
    double complex *before = subject_spectrum(&c->options, &grid, u, all.m);
    double complex *after = subject_spectrum(&c->options, &grid, u + points, all.m);
    for (size_t i = 0; i < trig_box_size(c->axes, all.m); i++) {
        trig_mode m = trig_box_mode(c->axes, all.m, i);
        double turns = 0;
        for (int a = 0; a < c->axes; a++)
            turns += (double)(m.m[a] * shift.m[a] % grid.extents[a]) / grid.extents[a];
        double complex turned = (sign > 0 ? before[i] : conj(before[i])) * cexp(-2 * M_PI * I * sign * turns);
        assert_complex_near(after[i], turned, ROUNDING);
    }
    free(u);
    free(before);
    free(after);
}

TEST(shifts)
{
    FOR_CASES(c, 8)
    {
        assert_moving_turns_the_spectrum(&c, 1);
    }
}

/* Backends keep one of each pair, so this asks for the other through the reflected field. */
TEST(conjugate_symmetry)
{
    FOR_CASES(c, 8)
    {
        assert_moving_turns_the_spectrum(&c, -1);
    }
}

/* The laws above would hold for a transform with the wrong sign or order of modes. */
TEST(known_coefficients_are_found)
{
    FOR_CASES(c, 4)
    {
        fast_grid grid = grid_of_case(&c);
        trig_mode all = subject_all_modes(&grid);
        trig u = {.axes = c.axes};
        for (int i = 0; i < 3; i++) {
            trig_mode m = trig_random_mode(&c.random, c.axes, 100000);
            for (int a = 0; a < c.axes; a++)
                m.m[a] %= (grid.extents[a] + 1) / 2;
            trig_add(&u, m, cexp(2 * M_PI * I * random_uniform(&c.random)));
        }
        double complex *found = subject_spectrum_of(&c.options, &grid, &u, all.m);
        for (size_t i = 0; i < trig_box_size(c.axes, all.m); i++)
            assert_complex_near(found[i], trig_coefficient(&u, trig_box_mode(c.axes, all.m, i)), ROUNDING);
        free(found);
    }
}

/* The kernel is a polynomial with the multiplier for coefficients. Of a large grid, some points are compared. */
TEST(proposition_3_1_the_multiplier_is_a_convolution)
{
    FOR_CASES(c, 6)
    {
        fast_grid grid = grid_of_case(&c);
        trig_mode kept = {{0}};
        for (int a = 0; a < c.axes; a++)
            kept.m[a] = (int)size_min((size_t)(grid.extents[a] - 1) / 2, c.axes > 2 ? 1 : 3);
        double complex *multiplier = subject_random_multiplier(&c.random, c.axes, kept.m, 1);
        size_t points = fourier_grid_points(&grid), box = trig_box_size(c.axes, kept.m);
        trig kernel = {.axes = c.axes};
        for (size_t i = box / 2; i < box; i++)
            trig_add(&kernel, trig_box_mode(c.axes, kept.m, i), multiplier[i]);
        opl_model *model = subject_model(c.axes, kept.m, multiplier);
        double *k = subject_fields(&kernel, 1, &grid), *u = subject_noise(&c.random, points);
        double *predicted = subject_predict(&c.options, model, u, &grid, &grid);
        for (size_t y = 0; y<points; y += points> 1000 ? points / 3 + 7 : 1) {
            trig_mode at = indices_of(&grid, y), back = {{-at.m[0], -at.m[1], -at.m[2], -at.m[3]}};
            double sum = 0;
            for (size_t x = 0; x < points; x++)
                sum += k[moved_point(&grid, x, -1, back)] * u[x] / (double)points;
            assert_near(predicted[y], sum, ROUNDING);
        }
        opl_model_free(model);
        free(multiplier);
        free(k);
        free(u);
        free(predicted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parseval),
        cmocka_unit_test(linearity),
        cmocka_unit_test(shifts),
        cmocka_unit_test(conjugate_symmetry),
        cmocka_unit_test(known_coefficients_are_found),
        cmocka_unit_test(proposition_3_1_the_multiplier_is_a_convolution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
