/* The reference's Fourier coefficients in IEEE doubles. In proofs/ieee_*.c these contracts take the place of those in
 * ref/'s headers, and are proved of the same code. coefficient_error.h defines their terms. */
#ifndef SPEC_ROUNDED_COEFFICIENTS_H
#define SPEC_ROUNDED_COEFFICIENTS_H

#include "coefficient_error.h"

/*@ requires grid: valid_grid(grid) && finite_offsets(grid);
    requires field: \valid_read(field + (0 .. points(grid) - 1)) && moderate_field(field, points(grid));
    requires room: room_for_wave(scratch, points(grid));
    requires apart: \separated(field + (0 .. points(grid) - 1), scratch.cosines + (0 .. points(grid) - 1),
                               scratch.sines + (0 .. points(grid) - 1));
    terminates \true;
    assigns scratch.cosines[0 .. points(grid) - 1], scratch.sines[0 .. points(grid) - 1];
    ensures error: is_coefficient{Pre}(\result.re, \result.im, grid, m, field); */
ref_complex ref_coefficient(ref_grid grid, ref_frequency m, const double *field, ref_wave scratch);

/*@ requires grid: valid_grid(grid) && finite_offsets(grid);
    requires sizes: count >= 1 && mode_count >= 0 && count * points(grid) <= INT_MAX &&
                    mode_count * count <= INT_MAX;
    requires inputs: \valid_read(modes + (0 .. mode_count - 1)) && \valid_read(means + (0 .. count - 1)) &&
                     \valid_read(fields + (0 .. count * points(grid) - 1));
    requires values: \forall integer f; 0 <= f < count ==>
      moderate_field(fields + f * points(grid), points(grid)) &&
      is_centre(means[f], fields + f * points(grid), points(grid));
    requires room: room_for_wave(scratch, points(grid)) && \valid(result + (0 .. mode_count * count - 1));
    requires apart: \separated(fields + (0 .. count * points(grid) - 1), result + (0 .. mode_count * count - 1),
                               scratch.cosines + (0 .. points(grid) - 1), scratch.sines + (0 .. points(grid) - 1));
    requires means: \separated(means + (0 .. count - 1), result + (0 .. mode_count * count - 1),
                               scratch.cosines + (0 .. points(grid) - 1), scratch.sines + (0 .. points(grid) - 1));
    terminates \true;
    assigns result[0 .. mode_count * count - 1];
    assigns scratch.cosines[0 .. points(grid) - 1], scratch.sines[0 .. points(grid) - 1];
    ensures error: \forall integer i; 0 <= i < mode_count * count ==>
      is_coefficient{Pre}(result[i].re, result[i].im, grid, modes[i / count], fields + i % count * points(grid)); */
void ref_transform(ref_grid grid, const ref_frequency *modes, int mode_count, const double *fields,
                   const double *means, int count, ref_wave scratch, ref_complex *result);

/*@ requires field: n >= 1 && \valid_read(field + (0 .. n - 1)) && moderate_field(field, n);
    terminates \true;
    assigns \nothing;
    ensures enough: \is_finite(\result) && \result >= coefficient_error(field, n);
    ensures close: \result <= 642 * 0x1p-53 * field_scale(field, n); */
double ref_coefficient_bound(const double *field, int n);

/*@ requires grid: valid_grid(grid);
    requires field: \valid_read(field + (0 .. points(grid) - 1)) && moderate_field(field, points(grid));
    requires wave: room_for_wave(wave, points(grid)) && nearly_tabulates(wave, grid, m);
    requires mean: is_centre(mean, field, points(grid));
    terminates \true;
    assigns \nothing;
    ensures error: is_coefficient(\result.re, \result.im, grid, m, field); */
ref_complex ref_project(ref_grid grid, ref_frequency m, ref_wave wave, const double *field, double mean);

/*@ requires field: n >= 1 && \valid_read(field + (0 .. n - 1)) && moderate_field(field, n);
    terminates \true;
    assigns \nothing;
    ensures mean: within(\result - field_mean(field, n), 66 * 0x1p-53 * field_scale(field, n));
    ensures centre: is_centre(\result, field, n); */
double ref_field_mean(const double *field, int n);

/*@ requires grid: valid_grid(grid) && finite_offsets(grid);
    requires room: room_for_wave(wave, points(grid));
    terminates \true;
    assigns wave.cosines[0 .. points(grid) - 1], wave.sines[0 .. points(grid) - 1];
    ensures table: nearly_tabulates(wave, grid, m); */
void ref_tabulate_wave(ref_grid grid, ref_frequency m, ref_wave wave);

/*@ requires grid: valid_grid(grid) && finite_offsets(grid) && x >= 0;
    terminates \true;
    assigns \nothing;
    ensures finite: \is_finite(\result.re) && \is_finite(\result.im);
    ensures re: weight(grid, m) != 0 ==> is_entry(\result.re, cos_turns(phase(grid, m, x)));
    ensures im: weight(grid, m) != 0 ==> is_entry(\result.im, sin_turns(phase(grid, m, x))); */
ref_complex ref_wave_at(ref_grid grid, ref_frequency m, int x);

/*@ requires grid: valid_grid(grid) && finite_offsets(grid) && x >= 0;
    terminates \true;
    assigns \nothing;
    ensures direction: weight(grid, m) != 0 ==> near_direction(\result, phase(grid, m, x));
    ensures small: \is_finite(\result) && within(\result, 0.501); */
double ref_reduced_phase(ref_grid grid, ref_frequency m, int x);

/*@ requires grid: valid_grid(grid);
    terminates \true;
    assigns \nothing;
    ensures weight: rounds_to(weight(grid, m), \result);
    ensures size: weight(grid, m) == 0 ? \result == 0 : 0.0625 <= weight(grid, m) <= 1; */
double ref_nyquist_weight(ref_grid grid, ref_frequency m);

/*@ requires grid: valid_grid(grid);
    terminates \true;
    assigns \nothing;
    ensures count: \result == points(grid);
    ensures positive: \result >= 1; */
int ref_grid_points(ref_grid grid);

#endif
