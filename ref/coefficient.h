/* One Fourier coefficient of one field. */
#ifndef REF_COEFFICIENT_H
#define REF_COEFFICIENT_H

#include "coefficients.h"
#include "field_sums.h"

/* From a wave that is already tabulated. `mean` is taken off before summing: on the reals any value gives the
 * same result, and the field's mean gives the least rounding. */
/*@ requires grid: valid_grid(grid);
    requires field: \valid_read(field + (0 .. points(grid) - 1));
    requires wave: room_for_wave(wave, points(grid)) && tabulates(wave, grid, m);
    terminates \true;
    assigns \nothing;
    ensures re: \result.re == coefficient_re(grid, m, field);
    ensures im: \result.im == coefficient_im(grid, m, field); */
ref_complex ref_project(ref_grid grid, ref_frequency m, ref_wave wave, const double *field, double mean);

/*@ requires grid: valid_grid(grid);
    requires field: \valid_read(field + (0 .. points(grid) - 1));
    requires room: room_for_wave(scratch, points(grid));
    requires apart: \separated(field + (0 .. points(grid) - 1), scratch.cosines + (0 .. points(grid) - 1),
                               scratch.sines + (0 .. points(grid) - 1));
    terminates \true;
    assigns scratch.cosines[0 .. points(grid) - 1], scratch.sines[0 .. points(grid) - 1];
    ensures re: \result.re == \old(coefficient_re(grid, m, field));
    ensures im: \result.im == \old(coefficient_im(grid, m, field)); */
ref_complex ref_coefficient(ref_grid grid, ref_frequency m, const double *field, ref_wave scratch);

/* No coefficient of this field, computed in doubles with ref_field_mean's mean, is further than this from the
 * exact one in the complex plane. It holds on any grid of n points, if every value is finite and at most 2^298
 * (5e89) in magnitude; beyond that nothing is proved. spec/rounded_coefficients.h has the theorem. */
/*@ requires field: n >= 1 && \valid_read(field + (0 .. n - 1));
    terminates \true;
    assigns \nothing;
    ensures bound: \result == 641 * 0x1p-53 * (field_mean_magnitude(field, n) + 0x1p-600); */
double ref_coefficient_bound(const double *field, int n);

#endif
