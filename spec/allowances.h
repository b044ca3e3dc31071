/* How far `check` lets rounding move a transform, a prediction and an error. These are definitions: that rounding
   stays within them is only tested. 2^-53 is a double's roundoff, and 2^-24 a float's. */
#ifndef SPEC_ALLOWANCES_H
#define SPEC_ALLOWANCES_H

/*@ // 1e-300. Mean squares below it may have lost their digits to underflow.
    logic real least_square = 0x1.56e1fc2f8f359p-997;

    // The 2-norm of the difference between the two backends' coefficients, relative to the field's root mean square,
    // on 2^doublings points. An FFT is within 7 roundoffs for each doubling (Higham, Accuracy and Stability of
    // Numerical Algorithms, theorem 24.2). 32 cover taking the mean off, weights and phases, and 128 of a double cover
    // the reference's waves and pairwise sums.
    logic real transform_rounding(real doublings, integer single) =
      (8 * doublings + 32) * (single != 0 ? 0x1p-24 : 0x1p-53) + 128 * 0x1p-53;

    // What n quantities of these sizes can add to another, each through its gain.
    logic real carried{L}(double *gains, double *sizes, integer n) =
      n <= 0 ? 0.0 : carried(gains, sizes, n - 1) + gains[n - 1] * sizes[n - 1];
    predicate are_sizes{L}(double *sizes, integer n) =
      \valid_read(sizes + (0 .. n - 1)) && \forall integer k; 0 <= k < n ==> sizes[k] >= 0;

    // A predicted value: the inputs' rounding through the multiplier, and that of summing a series whose terms' moduli
    // add up to `series`.
    logic real point_allowance(real input_rounding, real inputs, real output_rounding, real modes, real series) =
      input_rounding * inputs + (output_rounding + 0x1p-53 * modes) * series;

    // A mean of `count` numbers whose errors have this 2-norm, by Cauchy-Schwarz.
    logic real noise_of_mean(real noise, real count) = noise / \sqrt(count);

    // A coefficient of a field that is zero but for one point.
    logic real spike_noise(real rounding, real height, real points) = noise_of_mean(rounding * height, points);

    // A coefficient of a prediction, which is transformed twice. Its mean square is at most four times that of half its
    // modes, whose 2-norm is `half`.
    logic real round_trip_noise(real rounding, real half) = 4 * rounding * half;

    // One channel's sum of squared errors, computed from statistics. `error` bounds its root. `whole` bounds the norm
    // of the output and its prediction together, and `varying` does so without the fields' means. The transforms'
    // rounding moves the errors themselves. And the sum is a difference of sums of squares, which cancel: in the
    // transforms' precision for the variances, and in doubles for the rest.
    logic real squares_allowance(real rounding, real whole, real varying, real error, real additions) =
      \let noise = rounding * whole;
      noise * (2 * error + noise) + 2 * rounding * varying * varying + 0x1p-52 * (additions + 8) * whole * whole;
    logic real mse_allowance(real of_squares, real values) = of_squares / values + least_square;

    // A root mean square error, which moves by no more than the predictions' `reach`. Its sum rounds too, and loses its
    // digits near underflow.
    logic real rms_allowance(real reach, real terms, real rms) = reach + terms * 0x1p-52 * rms + 0x1p-511;

    // A sum of products whose magnitudes add up to `size`, with six more operations around it.
    logic real sum_allowance(real terms, real size) = (terms + 6) * 0x1p-52 * size + 0x1p-1022;
*/

#endif
