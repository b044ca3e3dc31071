/* The naive DFT of several fields, at a list of frequencies. ref_list_box lists the whole kept box. */
#ifndef REF_TRANSFORM_H
#define REF_TRANSFORM_H

#include "coefficients.h"

/* fields is [count][points], means is [count] (see ref_project), and the result is [mode_count][count]. */
/*@ requires grid: valid_grid(grid);
    requires sizes: count >= 1 && mode_count >= 0 && count * points(grid) <= INT_MAX &&
                    mode_count * count <= INT_MAX;
    requires inputs: \valid_read(modes + (0 .. mode_count - 1)) && \valid_read(means + (0 .. count - 1)) &&
                     \valid_read(fields + (0 .. count * points(grid) - 1));
    requires room: room_for_wave(scratch, points(grid)) && \valid(result + (0 .. mode_count * count - 1));
    requires apart: \separated(fields + (0 .. count * points(grid) - 1), result + (0 .. mode_count * count - 1),
                               scratch.cosines + (0 .. points(grid) - 1), scratch.sines + (0 .. points(grid) - 1));
    terminates \true;
    assigns result[0 .. mode_count * count - 1];
    assigns scratch.cosines[0 .. points(grid) - 1], scratch.sines[0 .. points(grid) - 1];
    ensures re: \forall integer i; 0 <= i < mode_count * count ==>
      result[i].re == \old(coefficient_re(grid, modes[i / count], fields + i % count * points(grid)));
    ensures im: \forall integer i; 0 <= i < mode_count * count ==>
      result[i].im == \old(coefficient_im(grid, modes[i / count], fields + i % count * points(grid))); */
void ref_transform(ref_grid grid, const ref_frequency *modes, int mode_count, const double *fields,
                   const double *means, int count, ref_wave scratch, ref_complex *result);

#endif
