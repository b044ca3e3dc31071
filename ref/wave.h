/* The wave exp(2 pi i <m,x>) at the points of a grid. */
#ifndef REF_WAVE_H
#define REF_WAVE_H

#include "points.h"

/*@ requires grid: valid_grid(grid) && x >= 0;
    terminates \true;
    assigns \nothing;
    ensures re: \result.re == cos_turns(phase(grid, m, x));
    ensures im: \result.im == sin_turns(phase(grid, m, x)); */
ref_complex ref_wave_at(ref_grid grid, ref_frequency m, int x);

/*@ requires grid: valid_grid(grid);
    requires room: room_for_wave(wave, points(grid));
    terminates \true;
    assigns wave.cosines[0 .. points(grid) - 1], wave.sines[0 .. points(grid) - 1];
    ensures table: tabulates(wave, grid, m); */
void ref_tabulate_wave(ref_grid grid, ref_frequency m, ref_wave wave);

#endif
