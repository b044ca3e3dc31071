/* The preconditions of sums over a field. */
#include "ref/coefficient.h"
#include "ref/field.h"
#include "ref/sum.h"
#include "tests/preconditions/requires.h"

WRAPS(ref_sum);
double checked_ref_sum(ref_terms terms, int n)
{
    REQUIRES(terms, n >= 0 && VALID(SPAN(terms.a, n), SPAN(terms.b, terms.b ? n : 0)));
    return real_ref_sum(terms, n);
}

WRAPS(ref_field_mean);
double checked_ref_field_mean(const double *field, int n)
{
    REQUIRES(field, n >= 1 && VALID(SPAN(field, n)));
    return real_ref_field_mean(field, n);
}

WRAPS(ref_field_mean_square);
double checked_ref_field_mean_square(const double *field, int n)
{
    REQUIRES(field, n >= 1 && VALID(SPAN(field, n)));
    return real_ref_field_mean_square(field, n);
}

WRAPS(ref_coefficient_bound);
double checked_ref_coefficient_bound(const double *field, int n)
{
    REQUIRES(field, n >= 1 && VALID(SPAN(field, n)));
    return real_ref_coefficient_bound(field, n);
}
