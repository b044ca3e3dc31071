#include "multiplier.h"

void ref_apply_multiplier(const ref_complex *multiplier, const ref_complex *bias, int q, int p,
                          const ref_complex *input, ref_complex *output)
{
    for (int o = 0; o < q; o++) {
        const ref_complex *row = multiplier + (long long)o * p;
        double re = 0, im = 0;
        for (int j = 0; j < p; j++) {
            re += row[j].re * input[j].re - row[j].im * input[j].im;
            im += row[j].re * input[j].im + row[j].im * input[j].re;
        }
        output[o] = (ref_complex){re + bias[o].re, im + bias[o].im};
    }
}
