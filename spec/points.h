/* The points of a grid, and the phase of a wave at each. A function of d looks at the first d axes. */
#ifndef SPEC_POINTS_H
#define SPEC_POINTS_H

#include "../ref/fourier_types.h"
#include "turns.h"

/*@ logic integer points_of(ref_grid g, integer d) = d <= 0 ? 1 : points_of(g, d - 1) * g.extent[d - 1];
    logic integer points(ref_grid g) = points_of(g, g.axes);

    predicate valid_grid(ref_grid g) =
      1 <= g.axes <= REF_MAX_AXES &&
      (\forall integer a; 0 <= a < g.axes ==> g.extent[a] >= 1 && 0 <= g.offset[a] < 1) &&
      (\forall integer d; 0 <= d <= g.axes ==> 1 <= points_of(g, d) <= INT_MAX);

    logic real axis_phase(integer m, integer j, real offset, integer n) = m * (j + offset) / n;

    // <m,x> at point number x. The last axis varies fastest.
    logic real phase_of(ref_grid g, ref_frequency m, integer x, integer d) = d <= 0 ? 0.0 :
      phase_of(g, m, x / g.extent[d - 1], d - 1) +
      axis_phase(m.along[d - 1], x % g.extent[d - 1], g.offset[d - 1], g.extent[d - 1]);
    logic real phase(ref_grid g, ref_frequency m, integer x) = phase_of(g, m, x, g.axes);

    predicate room_for_wave{L}(ref_wave w, integer n) =
      \valid(w.cosines + (0 .. n - 1)) && \valid(w.sines + (0 .. n - 1)) &&
      \separated(w.cosines + (0 .. n - 1), w.sines + (0 .. n - 1));

    predicate tabulates{L}(ref_wave w, ref_grid g, ref_frequency m) =
      \forall integer x; 0 <= x < points(g) ==>
        w.cosines[x] == cos_turns(phase(g, m, x)) && w.sines[x] == sin_turns(phase(g, m, x));
*/

#endif
