#include "coefficient.h"
#include "counts.h"
#include "fourier_steps.h"

/*@ requires finite: \is_finite(x);
    terminates \true;
    assigns \nothing;
    ensures magnitude: \is_finite(\result) && \result == \abs(x); */
static double magnitude_of(double x)
{
    return x < 0 ? -x : x;
}

double ref_coefficient_bound(const double *field, int n)
{
    double sum = 0;
    /*@ loop invariant range: 0 <= x <= n;
        loop invariant sum: \is_finite(sum) && is_plain_sum(sum, magnitudes_sum(field, x), x);
        loop assigns x, sum;
        loop variant n - x; */
    for (int x = 0; x < n; x++) {
        double next = add(sum, magnitude_of(field[x]));
        //@ ghost IF_ROUNDED(lemma_next_magnitude(field, x, sum, next));
        sum = next;
    }
    //@ ghost IF_ROUNDED(lemma_magnitude_error(field, n, sum));
    /* The theorem's 640 roundoffs, and one for the rounding here. */
    return multiply(641 * 0x1p-53, add(over(sum, n), 0x1p-600));
}
