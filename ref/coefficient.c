#include "coefficient.h"
#include "counts.h"
#include "field.h"
#include "fourier_steps.h"
#include "grid.h"
#include "mean_removal.h"
#include "sum.h"
#include "wave.h"

/*@ requires grid: valid_grid(grid);
    terminates \true;
    assigns \nothing;
    ensures mean_mode: \result != 0 <==> mean_mode(grid, m); */
static int is_mean_mode(ref_grid grid, ref_frequency m)
{
    /*@ loop invariant range: 0 <= a <= grid.axes;
        loop invariant zero: \forall integer b; 0 <= b < a ==> m.along[b] == 0;
        loop assigns a;
        loop variant grid.axes - a; */
    for (int a = 0; a < grid.axes; a++)
        if (m.along[a] != 0)
            return 0;
    return 1;
}

ref_complex ref_project(ref_grid grid, ref_frequency m, ref_wave wave, const double *field, double mean)
{
    double w = ref_nyquist_weight(grid, m);
    if (w == 0)
        return (ref_complex){0, 0};
    int n = ref_grid_points(grid);
    ref_terms even = {.a = field, .b = wave.cosines, .a_shift = mean};
    ref_terms odd = {.a = field, .b = wave.sines, .a_shift = mean};
    double cos_sum = ref_sum(even, n), sin_sum = ref_sum(odd, n), restored = is_mean_mode(grid, m) ? mean : 0;
    //@ ghost IF_EXACT(lemma_mean_removed(grid, m, n, field, mean, wave, even, odd));
    //@ ghost IF_ROUNDED(lemma_centred_error(grid, m, n, field, mean, wave, even, odd, cos_sum, sin_sum));
    double cos_mean = add(over(cos_sum, n), restored), sin_mean = over(sin_sum, n);
    //@ ghost IF_ROUNDED(lemma_weighted_error(grid, m, n, field, w, cos_mean, sin_mean));
    double re = multiply(w, cos_mean), im = -multiply(w, sin_mean);
    //@ ghost IF_ROUNDED(lemma_modulus(grid, m, field, re, im));
    return (ref_complex){re, im};
}

ref_complex ref_coefficient(ref_grid grid, ref_frequency m, const double *field, ref_wave scratch)
{
    int n = ref_grid_points(grid);
    ref_tabulate_wave(grid, m, scratch);
    //@ ghost SUMS_ARE_UNCHANGED(grid, m, field, n)
    return ref_project(grid, m, scratch, field, ref_field_mean(field, n));
}
