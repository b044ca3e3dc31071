#include "transform.h"
#include "append.h"
#include "coefficient.h"
#include "division.h"
#include "grid.h"
#include "wave.h"

/* ref_tabulate_wave, with what it leaves alone spelt out for the provers. */
/*@ requires grid: valid_grid(grid) && room_for_wave(wave, points(grid)) && done >= 0;
    requires apart: \separated(field + (0 .. points(grid) - 1), result + (0 .. done - 1),
                               wave.cosines + (0 .. points(grid) - 1), wave.sines + (0 .. points(grid) - 1));
    terminates \true;
    assigns wave.cosines[0 .. points(grid) - 1], wave.sines[0 .. points(grid) - 1];
    ensures table: tabulates(wave, grid, m);
    ensures field: \forall integer x; 0 <= x < points(grid) ==> field[x] == \old(field[x]);
    ensures earlier_re: \forall integer j; 0 <= j < done ==> result[j].re == \old(result[j].re);
    ensures earlier_im: \forall integer j; 0 <= j < done ==> result[j].im == \old(result[j].im); */
static void replace_table(ref_grid grid, ref_frequency m, ref_wave wave)
/*@ ghost (const ref_complex *result, int done, const double *field) */
{
    ref_tabulate_wave(grid, m, wave);
}

void ref_transform(ref_grid grid, const ref_frequency *modes, int mode_count, const double *fields,
                   const double *means, int count, ref_wave scratch, ref_complex *result)
{
    int n = ref_grid_points(grid), total = mode_count * count, tabulated = -1;
    /*@ loop invariant range: 0 <= i <= total;
        loop invariant table: tabulated >= 0 ==> tabulates(scratch, grid, modes[tabulated]);
        loop invariant re: \forall integer j; 0 <= j < i ==>
          result[j].re == \at(coefficient_re(grid, modes[j / count], fields + j % count * points(grid)), Pre);
        loop invariant im: \forall integer j; 0 <= j < i ==>
          result[j].im == \at(coefficient_im(grid, modes[j / count], fields + j % count * points(grid)), Pre);
        loop assigns i, tabulated, result[0 .. total - 1], scratch.cosines[0 .. n - 1], scratch.sines[0 .. n - 1];
        loop variant total - i; */
    for (int i = 0; i < total; i++) {
        //@ ghost lemma_entry_inside(i, mode_count, count);
        int k = i / count, f = i % count;
        //@ ghost lemma_row_inside(f, count, n);
        int start = f * n;
        const double *field = fields + start;
        //@ assert apart: \separated(field + (0 .. n - 1), scratch.cosines + (0 .. n - 1));
        //@ assert apart: \separated(field + (0 .. n - 1), scratch.sines + (0 .. n - 1));
        //@ assert apart: \separated(field + (0 .. n - 1), result + (0 .. total - 1));
        //@ assert unchanged: \let u = field; \forall integer x; 0 <= x < n ==> u[x] == \at(u[x], Pre);
        ref_frequency m = modes[k];
        if (k != tabulated)
            replace_table(grid, m, scratch) /*@ ghost (result, i, field) */;
        tabulated = k;
        /*@ ghost // No write has changed the field's sums.
          /@ loop invariant range: 0 <= x <= n;
             loop invariant cos: against_cos(grid, m, field, x) == against_cos{Pre}(grid, m, field, x);
             loop invariant sin: against_sin(grid, m, field, x) == against_sin{Pre}(grid, m, field, x);
             loop assigns x;
             loop variant n - x; @/
          for (int x = 0; x < n; x++) {
              /@ assert same: \let value = field + x; *value == \at(*value, Pre); @/
          } */
        ref_complex c = ref_project(grid, m, scratch, field, means[f]);
        /*@ assert value: \let j = i;
              c.re == \at(coefficient_re(grid, modes[j / count], fields + j % count * points(grid)), Pre) &&
              c.im == \at(coefficient_im(grid, modes[j / count], fields + j % count * points(grid)), Pre); */
        ref_append(result, i, c.re, c.im);
    }
}
