#include "predict.h"
#include "grid.h"
#include "wave.h"

double ref_predict_point(ref_grid grid, const ref_frequency *modes, int mode_count,
                         const ref_complex *spectrum, int x)
{
    double value = 0;
    for (int k = 0; k < mode_count; k++) {
        ref_complex wave = ref_wave_at(grid, modes[k], x);
        value += spectrum[k].re * wave.re - spectrum[k].im * wave.im;
    }
    return value;
}

void ref_predict_grid(ref_grid grid, const ref_frequency *modes, int mode_count, const ref_complex *spectra,
                      int count, ref_complex *scratch, double *result)
{
    int n = ref_grid_points(grid);
    for (int x = 0; x < n; x++) {
        for (int k = 0; k < mode_count; k++)
            scratch[k] = ref_wave_at(grid, modes[k], x);
        for (int f = 0; f < count; f++) {
            const ref_complex *spectrum = spectra + (long long)f * mode_count;
            double value = 0;
            for (int k = 0; k < mode_count; k++)
                value += spectrum[k].re * scratch[k].re - spectrum[k].im * scratch[k].im;
            result[x * count + f] = value;
        }
    }
}
