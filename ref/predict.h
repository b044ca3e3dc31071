/* Fields from their coefficients at a list of frequencies, on any grid. */
#ifndef REF_PREDICT_H
#define REF_PREDICT_H

#include "series.h"

/* spectrum is [mode_count], and x numbers a point of the grid. */
/*@ requires grid: valid_grid(grid) && x >= 0 && mode_count >= 0;
    requires inputs: \valid_read(modes + (0 .. mode_count - 1)) && \valid_read(spectrum + (0 .. mode_count - 1));
    terminates \true;
    assigns \nothing;
    ensures value: \result == series(grid, modes, spectrum, x, mode_count); */
double ref_predict_point(ref_grid grid, const ref_frequency *modes, int mode_count,
                         const ref_complex *spectrum, int x);

/* spectra is [count][mode_count], scratch is [mode_count], and the result is [points][count]. */
/*@ requires grid: valid_grid(grid);
    requires sizes: count >= 1 && mode_count >= 0 && count * mode_count <= INT_MAX &&
                    points(grid) * count <= INT_MAX;
    requires inputs: \valid_read(modes + (0 .. mode_count - 1)) &&
                     \valid_read(spectra + (0 .. count * mode_count - 1));
    requires room: \valid(scratch + (0 .. mode_count - 1)) && \valid(result + (0 .. points(grid) * count - 1));
    requires apart: \separated(spectra + (0 .. count * mode_count - 1), scratch + (0 .. mode_count - 1),
                               result + (0 .. points(grid) * count - 1));
    terminates \true;
    assigns scratch[0 .. mode_count - 1], result[0 .. points(grid) * count - 1];
    ensures values: \forall integer i; 0 <= i < points(grid) * count ==>
      result[i] == \old(series(grid, modes, spectra + i % count * mode_count, i / count, mode_count)); */
void ref_predict_grid(ref_grid grid, const ref_frequency *modes, int mode_count, const ref_complex *spectra,
                      int count, ref_complex *scratch, double *result);

#endif
