#include "counts.h"
#include "field.h"
#include "sum.h"

/*@ requires field: n >= 1 && \valid_read(field + (0 .. n - 1));
    terminates \true;
    assigns \nothing;
    ensures mean: \result == squares_about(field, centre, n) / n; */
static double mean_square_about(const double *field, double centre, int n)
{
    ref_terms squares = {.a = field, .b = field, .a_shift = centre, .b_shift = centre};
    /*@ ghost
      /@ loop invariant range: 0 <= i <= n;
         loop invariant same: sum_of(squares, i) == squares_about(field, centre, i);
         loop assigns i;
         loop variant n - i; @/
      for (int i = 0; i < n; i++) {} */
    return over(ref_sum(squares, n), n);
}

double ref_field_mean_square(const double *field, int n)
{
    return mean_square_about(field, 0, n);
}

double ref_field_variance(const double *field, int n)
{
    return mean_square_about(field, ref_field_mean(field, n), n);
}
