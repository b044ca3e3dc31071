/* What proofs/trusted.txt takes for granted about cos, sin and pi, against MPFR. */
#include "../support/testing.h"
#include "ref/real_math.h"
#include <mpfr.h>

#define NEAREST MPFR_RNDN
#define NUMBER(name) MPFR_DECL_INIT(name, 256)

typedef int mpfr_function(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

static void evaluate(mpfr_t value, mpfr_function *function, double x)
{
    mpfr_set_d(value, x, NEAREST);
    function(value, value, NEAREST);
}

static double error_of(double computed, mpfr_function *function, double x)
{
    NUMBER(exact);
    evaluate(exact, function, x);
    mpfr_sub_d(exact, exact, computed, NEAREST);
    return fabs(mpfr_get_d(exact, MPFR_RNDA));
}

/* In [-4, 4]. Every other one is close to a multiple of pi / 4, where libm changes its method. */
static double random_angle(random_stream *random, int index)
{
    double angle = 8 * random_uniform(random) - 4;
    if (index % 2 == 0)
        return angle;
    double eighths = (double)random_below(random, 9) - 4;
    return eighths * ref_pi() / 4 + ldexp(angle, -3 - (int)random_below(random, 60));
}

/* Compilers turn the cosine and sine of one angle into one call of sincos, so both ways are tried. */
TEST(cos_and_sin_are_within_an_ulp)
{
    random_stream random = test_case("libm", 0);
    for (int i = 0; i < test_cases(20000); i++) {
        double x = random_angle(&random, i), y = random_angle(&random, i), z = random_angle(&random, i);
        double cosine = cos(x), sine = sin(x);
        assert_at_most(error_of(cosine, mpfr_cos, x), 0x1p-52);
        assert_at_most(error_of(sine, mpfr_sin, x), 0x1p-52);
        assert_at_most(error_of(cos(y), mpfr_cos, y), 0x1p-52);
        assert_at_most(error_of(sin(z), mpfr_sin, z), 0x1p-52);
    }
}

/* Why3's axiom for pi has these two bounds. */
TEST(pi_lies_between_the_constant_and_the_next_double)
{
    NUMBER(pi);
    mpfr_const_pi(pi, NEAREST);
    assert_true(mpfr_cmp_d(pi, 0x1.921fb54442d18p+1) > 0 && mpfr_cmp_d(pi, 0x1.921fb54442d19p+1) < 0);
    assert_true(ref_pi() == mpfr_get_d(pi, NEAREST));
}

static void expect_gentle_slope(mpfr_function *function, double s, double t)
{
    NUMBER(rise);
    NUMBER(other);
    NUMBER(run);
    evaluate(rise, function, s);
    evaluate(other, function, t);
    mpfr_sub(rise, rise, other, NEAREST);
    mpfr_set_d(run, s, NEAREST);
    mpfr_sub_d(run, run, t, NEAREST);
    assert_true(mpfr_cmpabs(rise, run) <= 0);
}

TEST(the_slopes_of_cos_and_sin_are_at_most_one)
{
    random_stream random = test_case("slopes", 0);
    for (int i = 0; i < test_cases(2000); i++) {
        double s = random_angle(&random, i), t = s + ldexp(random_normal(&random), 4 - i % 55);
        expect_gentle_slope(mpfr_cos, s, t);
        expect_gentle_slope(mpfr_sin, s, t);
    }
}

TEST(the_sine_is_positive_up_to_pi)
{
    NUMBER(sine);
    for (int i = 0; i <= 1000; i++) {
        evaluate(sine, mpfr_sin, i == 0 ? 0x1p-1074 : i / 1000.0 * ref_pi());
        assert_true(mpfr_sgn(sine) > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cos_and_sin_are_within_an_ulp),
        cmocka_unit_test(pi_lies_between_the_constant_and_the_next_double),
        cmocka_unit_test(the_slopes_of_cos_and_sin_are_at_most_one),
        cmocka_unit_test(the_sine_is_positive_up_to_pi),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
