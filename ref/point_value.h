/* A Fourier series at one point of any grid. */
#ifndef REF_POINT_VALUE_H
#define REF_POINT_VALUE_H

#include "series.h"

/* spectrum is [mode_count], and x numbers a point of the grid. */
/*@ requires grid: valid_grid(grid) && x >= 0 && mode_count >= 0;
    requires inputs: \valid_read(modes + (0 .. mode_count - 1)) && \valid_read(spectrum + (0 .. mode_count - 1));
    terminates \true;
    assigns \nothing;
    ensures value: \result == series(grid, modes, spectrum, x, mode_count); */
double ref_predict_point(ref_grid grid, const ref_frequency *modes, int mode_count,
                         const ref_complex *spectrum, int x);

#endif
