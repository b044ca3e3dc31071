/* One mode's output coefficients, from its input coefficients. */
#ifndef REF_MULTIPLIER_H
#define REF_MULTIPLIER_H

#include "series.h"

/* multiplier is [q][p], input is [p], and bias and output are [q]. */
/*@ requires sizes: q >= 0 && p >= 0 && q * p <= INT_MAX;
    requires inputs: \valid_read(multiplier + (0 .. q * p - 1)) && \valid_read(bias + (0 .. q - 1)) &&
                     \valid_read(input + (0 .. p - 1));
    requires room: \valid(output + (0 .. q - 1));
    requires apart: \separated(output + (0 .. q - 1), multiplier + (0 .. q * p - 1)) &&
                    \separated(output + (0 .. q - 1), bias + (0 .. q - 1)) &&
                    \separated(output + (0 .. q - 1), input + (0 .. p - 1));
    terminates \true;
    assigns output[0 .. q - 1];
    ensures re: \forall integer o; 0 <= o < q ==>
      output[o].re == \old(row_times_re(multiplier + o * p, input, p) + bias[o].re);
    ensures im: \forall integer o; 0 <= o < q ==>
      output[o].im == \old(row_times_im(multiplier + o * p, input, p) + bias[o].im); */
void ref_apply_multiplier(const ref_complex *multiplier, const ref_complex *bias, int q, int p,
                          const ref_complex *input, ref_complex *output);

#endif
