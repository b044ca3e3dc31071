/* Nearly dependent input channels. A residual cannot tell which of two nearly equal fits was chosen, so these
 * solutions are worked out by hand. */
#include "../support/testing.h"
#include "fast/fourier/solve.h"
#include <math.h>

static const double SMALL_EIGENVALUE = 0x1p-10, UNITS = 64;

/* In scaled variables the Gram matrix has eigenvectors (1, 1) and (1, -1), the second with the small
 * eigenvalue, and the output is exactly the first input. */
static void solve_with_cutoff(double cutoff, double complex *multiplier)
{
    double overlap = (1 - SMALL_EIGENVALUE) * UNITS;
    double complex gram[] = {1, overlap, overlap, UNITS * UNITS}, cross[] = {1, overlap};
    double power = 1, thresholds[] = {cutoff, 0, cutoff, 0};
    fast_moments moments = {.samples = 2, .modes = 1, .p = 2, .q = 1};
    moments.gram = gram;
    moments.cross = cross;
    moments.power = &power;
    fast_solve_settings settings = {.bound = INFINITY, .thresholds = thresholds};
    fast_solution solution = {.multiplier = multiplier};
    assert_int_equal(fast_solve(&moments, &settings, &solution), FAST_OK);
}

TEST(an_eigenvalue_above_the_cutoff_is_used)
{
    double complex multiplier[2];
    solve_with_cutoff(0.99 * SMALL_EIGENVALUE, multiplier);
    assert_at_most(cabs(multiplier[0] - 1), 1e-11);
    assert_at_most(cabs(multiplier[1] * UNITS), 1e-11);
}

TEST(one_below_it_leaves_the_least_norm_in_scaled_variables)
{
    double complex multiplier[2];
    solve_with_cutoff(1.01 * SMALL_EIGENVALUE, multiplier);
    assert_at_most(cabs(multiplier[0] - 0.5), 1e-14);
    assert_at_most(cabs(multiplier[1] * UNITS - 0.5), 1e-14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_eigenvalue_above_the_cutoff_is_used),
        cmocka_unit_test(one_below_it_leaves_the_least_norm_in_scaled_variables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
