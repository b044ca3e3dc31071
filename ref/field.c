#include "field.h"
#include "counts.h"
#include "fourier_steps.h"
#include "sum.h"

double ref_field_mean(const double *field, int n)
{
    ref_terms values = {.a = field};
    /*@ ghost
      /@ loop invariant range: 0 <= i <= n;
         loop invariant same: sum_of(values, i) == values_sum(field, i);
         loop assigns i;
         loop variant n - i; @/
      for (int i = 0; i < n; i++) {} */
    double sum = ref_sum(values, n);
    //@ ghost IF_ROUNDED(lemma_mean_error(field, n, values, sum));
    return over(sum, n);
}
