/* How much of a mode's power can be mere rounding of the input, and the threshold that follows. */
#ifndef SPEC_ROUNDING_POWER_H
#define SPEC_ROUNDING_POWER_H

/*@ // The data were rounded to `roundoff`, and the transform works in single precision or better.
    logic real rounding_power(real energy, real spread, real points, real roundoff) =
      \let u = \min(roundoff, 0x1p-24);
      256 * (u * u * spread + roundoff * roundoff * energy / points);

    // For entry k of a list of modes, of which the mean mode is the first.
    logic real threshold_of(ref_energy e, ref_noise n, integer k) =
      n.rcond > 0 ? n.rcond * n.rcond * e.energy
                  : rounding_power(e.energy, k == 0 ? e.energy : e.spread, n.points, n.roundoff);
    predicate valid_noise(ref_energy e, ref_noise n) = e.energy >= 0 && e.spread >= 0 && n.points >= 1;
*/

#endif
