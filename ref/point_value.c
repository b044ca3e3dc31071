#include "point_value.h"
#include "wave.h"

/*@ terminates \true;
    assigns \nothing;
    ensures product: \result == times_re(a, b, c, d); */
static double real_product(double a, double b, double c, double d)
{
    return a * c - b * d;
}

double ref_predict_point(ref_grid grid, const ref_frequency *modes, int mode_count,
                         const ref_complex *spectrum, int x)
{
    double value = 0;
    /*@ loop invariant range: 0 <= k <= mode_count;
        loop invariant value: value == series(grid, modes, spectrum, x, k);
        loop assigns k, value;
        loop variant mode_count - k; */
    for (int k = 0; k < mode_count; k++) {
        ref_complex wave = ref_wave_at(grid, modes[k], x);
        value += real_product(spectrum[k].re, spectrum[k].im, wave.re, wave.im);
    }
    return value;
}
