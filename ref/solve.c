#include "solve.h"
#include "estimate.h"
#include "excitation.h"

void ref_solve(const ref_moments *pairs, int count, ref_energy energy, ref_noise noise, ref_settings settings,
               ref_complex *multiplier, ref_complex *bias)
{
    /*@ loop invariant range: 0 <= k <= count;
        loop invariant counted: counted(pairs, count);
        loop invariant solved: fitted(multiplier, bias, pairs, energy, noise, settings, k);
        loop assigns k, multiplier[0 .. count - 1], bias[0 .. count - 1];
        loop variant count - k; */
    for (int k = 0; k < count; k++) {
        double threshold = ref_threshold(energy, noise, (size_t)k);
        ref_mode_fit fit = ref_solve_mode(pairs[3 * k], pairs[3 * k + 1], threshold, settings);
        multiplier[k] = fit.multiplier;
        bias[k] = fit.bias;
    }
}
