#include "wave.h"
#include "arithmetic.h"
#include "fourier_steps.h"
#include "grid.h"
#include "phase.h"
#include "real_math.h"

ref_complex ref_wave_at(ref_grid grid, ref_frequency m, int x)
{
    double pi = ref_pi(), circle = multiply(2, pi), turns = ref_reduced_phase(grid, m, x);
    //@ ghost IF_ROUNDED(lemma_angle_error(pi, circle, turns));
    double angle = multiply(circle, turns);
    //@ ghost IF_ROUNDED(lemma_wave_error(angle, turns));
    return (ref_complex){cos(angle), sin(angle)};
}

void ref_tabulate_wave(ref_grid grid, ref_frequency m, ref_wave wave)
{
    int n = ref_grid_points(grid);
    /*@ loop invariant range: 0 <= x <= n;
        loop invariant cos: \forall integer y; 0 <= y < x && covered(grid, m) ==>
          is_entry(wave.cosines[y], cos_turns(phase(grid, m, y)));
        loop invariant sin: \forall integer y; 0 <= y < x && covered(grid, m) ==>
          is_entry(wave.sines[y], sin_turns(phase(grid, m, y)));
        loop assigns x, wave.cosines[0 .. n - 1], wave.sines[0 .. n - 1];
        loop variant n - x; */
    for (int x = 0; x < n; x++) {
        ref_complex value = ref_wave_at(grid, m, x);
        wave.cosines[x] = value.re;
        wave.sines[x] = value.im;
    }
}
