/* Nearly dependent input channels. A residual cannot tell which of two nearly equal fits was chosen, so these
 * solutions are worked out by hand. */
#include "../support/testing.h"
#include "fast/fourier/solve.h"
#include <math.h>

static const double SMALL_EIGENVALUE = 0x1p-10, UNITS = 64;

/* In scaled variables the Gram matrix has eigenvectors (1, 1) and (1, -1), the second with the small
 * eigenvalue, and the output is exactly the first input. */
static void solve_with_noise(double first_share, double second_share, double complex *multiplier)
{
    double overlap = (1 - SMALL_EIGENVALUE) * UNITS;
    double complex gram[] = {1, overlap, overlap, UNITS * UNITS}, cross[] = {1, overlap};
    double power = 1, thresholds[] = {first_share, second_share * UNITS * UNITS, 0, 0};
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
    solve_with_noise(0.99 * SMALL_EIGENVALUE, 0.99 * SMALL_EIGENVALUE, multiplier);
    assert_at_most(cabs(multiplier[0] - 1), 1e-11);
    assert_at_most(cabs(multiplier[1] * UNITS), 1e-11);
}

TEST(one_below_it_leaves_the_least_norm_in_scaled_variables)
{
    double complex multiplier[2];
    solve_with_noise(1.01 * SMALL_EIGENVALUE, 1.01 * SMALL_EIGENVALUE, multiplier);
    assert_at_most(cabs(multiplier[0] - 0.5), 1e-14);
    assert_at_most(cabs(multiplier[1] * UNITS - 0.5), 1e-14);
}

TEST(unlike_noise_leaves_that_alone_while_both_inputs_have_enough)
{
    double complex multiplier[2];
    solve_with_noise(2 * SMALL_EIGENVALUE, 50 * SMALL_EIGENVALUE, multiplier);
    assert_at_most(cabs(multiplier[0] - 0.5), 1e-14);
    assert_at_most(cabs(multiplier[1] * UNITS - 0.5), 1e-14);
}

TEST(a_clean_input_is_preferred_to_its_noisy_twin)
{
    double complex multiplier[2];
    solve_with_noise(0, 50 * SMALL_EIGENVALUE, multiplier);
    assert_at_most(cabs(multiplier[0] - 1), 1e-10);
    assert_at_most(cabs(multiplier[1] * UNITS), 1e-10);
}

TEST(a_weak_input_takes_nothing_from_two_that_are_merely_alike)
{
    double complex gram[] = {1, 0.6, 0, 0.6, 1, 0, 0, 0, 1e-14}, cross[] = {0.4, -0.4, 0}, multiplier[3];
    double power = 0.8, thresholds[] = {0, 0, 0.5e-14, 0, 0, 0};
    fast_moments moments = {
        .samples = 3, .modes = 1, .p = 3, .q = 1, .gram = gram, .cross = cross, .power = &power};
    fast_solve_settings settings = {.bound = INFINITY, .thresholds = thresholds};
    assert_int_equal(fast_solve(&moments, &settings, &(fast_solution){multiplier}), FAST_OK);
    assert_at_most(cabs(multiplier[0] - 1) + cabs(multiplier[1] + 1), 1e-14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_eigenvalue_above_the_cutoff_is_used),
        cmocka_unit_test(one_below_it_leaves_the_least_norm_in_scaled_variables),
        cmocka_unit_test(unlike_noise_leaves_that_alone_while_both_inputs_have_enough),
        cmocka_unit_test(a_clean_input_is_preferred_to_its_noisy_twin),
        cmocka_unit_test(a_weak_input_takes_nothing_from_two_that_are_merely_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
