/* How much of a mode's power can be mere rounding of the input. */
#ifndef SPEC_ROUNDING_POWER_H
#define SPEC_ROUNDING_POWER_H

/*@ // The data were rounded to `roundoff`, and the transform works in single precision or better.
    logic real rounding_power(real energy, real spread, real points, real roundoff) =
      \let u = \min(roundoff, 0x1p-24);
      256 * (u * u * spread + roundoff * roundoff * energy / points);
*/

#endif
