#include "coefficient.h"
#include "field.h"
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
    //@ ghost lemma_mean_removed(grid, m, n, field, mean, wave, even, odd);
    double restored = is_mean_mode(grid, m) ? mean : 0;
    double cos_mean = ref_sum(even, n) / n + restored, sin_mean = ref_sum(odd, n) / n;
    //@ assert points: (real)n >= 1;
    //@ assert sum: against_cos(grid, m, field, n) == sum_of(even, n) + restored * n;
    //@ assert mean: cos_mean == against_cos(grid, m, field, n) / n;
    return (ref_complex){w * cos_mean, -w * sin_mean};
}

ref_complex ref_coefficient(ref_grid grid, ref_frequency m, const double *field, ref_wave scratch)
{
    int n = ref_grid_points(grid);
    ref_tabulate_wave(grid, m, scratch);
    /*@ ghost // Writing the table has not changed the field's sums.
      /@ loop invariant range: 0 <= x <= n;
         loop invariant cos: against_cos(grid, m, field, x) == against_cos{Pre}(grid, m, field, x);
         loop invariant sin: against_sin(grid, m, field, x) == against_sin{Pre}(grid, m, field, x);
         loop assigns x;
         loop variant n - x; @/
      for (int x = 0; x < n; x++) {
          /@ assert same: \let y = x; field[y] == \at(field[y], Pre); @/
      } */
    return ref_project(grid, m, scratch, field, ref_field_mean(field, n));
}
