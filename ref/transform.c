#include "transform.h"
#include "coefficient.h"
#include "division.h"
#include "fourier_steps.h"
#include "grid.h"
#include "wave.h"

void ref_transform(ref_grid grid, const ref_frequency *modes, int mode_count, const double *fields,
                   const double *means, int count, ref_wave scratch, ref_complex *result)
{
    int n = ref_grid_points(grid), i = 0;
    //@ ghost int total = mode_count * count;
    /*@ loop invariant range: 0 <= k <= mode_count && 0 <= i == k * count <= total;
        loop invariant done: \forall integer j; 0 <= j < i ==>
          is_result{Pre}(result[j].re, result[j].im, j, grid, modes, fields, count);
        loop assigns k, i, result[0 .. total - 1], scratch.cosines[0 .. n - 1], scratch.sines[0 .. n - 1];
        loop variant mode_count - k; */
    for (int k = 0; k < mode_count; k++) {
        //@ ghost lemma_row_inside(k, mode_count, count);
        ref_frequency m = modes[k];
        ref_tabulate_wave(grid, m, scratch);
        /*@ loop invariant range: 0 <= f <= count && i == k * count + f;
            loop invariant table: is_table(scratch, grid, m);
            loop invariant done: \forall integer j; 0 <= j < i ==>
              is_result{Pre}(result[j].re, result[j].im, j, grid, modes, fields, count);
            loop assigns f, i, result[0 .. total - 1];
            loop variant count - f; */
        for (int f = 0; f < count; f++, i++) {
            //@ ghost lemma_place_of_entry(i, k, f, count); lemma_row_inside(f, count, n);
            const double *field = fields + f * n;
            //@ ghost FIELD_IS_UNCHANGED(field, n) SUMS_ARE_UNCHANGED(grid, m, field, n)
            ref_complex c = ref_project(grid, m, scratch, field, means[f]);
            //@ assert value: is_coefficient{Pre}(c.re, c.im, grid, m, field);
            //@ assert entry: is_result{Pre}(c.re, c.im, i, grid, modes, fields, count);
            result[i].re = c.re;
            result[i].im = c.im;
        }
    }
}
