#include "predict.h"
#include "append.h"
#include "division.h"
#include "grid.h"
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

/*@ predicate waves_at{L}(ref_complex *waves, ref_grid g, ref_frequency *modes, integer x, integer n) =
      \forall integer k; 0 <= k < n ==>
        waves[k].re == cos_turns(phase(g, modes[k], x)) && waves[k].im == sin_turns(phase(g, modes[k], x));
*/

/*@ requires grid: valid_grid(grid) && x >= 0 && mode_count >= 0;
    requires arrays: \valid_read(modes + (0 .. mode_count - 1)) && \valid(waves + (0 .. mode_count - 1));
    terminates \true;
    assigns waves[0 .. mode_count - 1];
    ensures table: waves_at(waves, grid, modes, x, mode_count); */
static void tabulate_point(ref_grid grid, const ref_frequency *modes, int mode_count, int x,
                           ref_complex *waves)
{
    /*@ loop invariant range: 0 <= k <= mode_count;
        loop invariant table: waves_at(waves, grid, modes, x, k);
        loop assigns k, waves[0 .. mode_count - 1];
        loop variant mode_count - k; */
    for (int k = 0; k < mode_count; k++) {
        ref_complex wave = ref_wave_at(grid, modes[k], x);
        ref_append(waves, k, wave.re, wave.im);
    }
}

void ref_predict_grid(ref_grid grid, const ref_frequency *modes, int mode_count, const ref_complex *spectra,
                      int count, ref_complex *scratch, double *result)
{
    int n = ref_grid_points(grid), total = n * count, tabulated = -1;
    /*@ loop invariant range: 0 <= i <= total;
        loop invariant table: tabulated >= 0 ==> waves_at(scratch, grid, modes, tabulated, mode_count);
        loop invariant values: \forall integer j; 0 <= j < i ==>
          result[j] == series{Pre}(grid, modes, spectra + j % count * mode_count, j / count, mode_count);
        loop assigns i, tabulated, scratch[0 .. mode_count - 1], result[0 .. total - 1];
        loop variant total - i; */
    for (int i = 0; i < total; i++) {
        //@ ghost lemma_entry_inside(i, n, count);
        int x = i / count, f = i % count;
        //@ ghost lemma_row_inside(f, count, mode_count);
        int start = f * mode_count;
        const ref_complex *spectrum = spectra + start;
        if (x != tabulated)
            tabulate_point(grid, modes, mode_count, x, scratch);
        tabulated = x;
        //@ assert table: waves_at(scratch, grid, modes, x, mode_count);
        //@ assert readable: \valid_read(spectrum + (0 .. mode_count - 1));
        //@ assert apart: \separated(spectrum + (0 .. mode_count - 1), scratch + (0 .. mode_count - 1));
        //@ assert apart: \separated(spectrum + (0 .. mode_count - 1), result + (0 .. total - 1));
        double value = 0;
        /*@ loop invariant range: 0 <= k <= mode_count;
            loop invariant value: value == series{Pre}(grid, modes, spectrum, x, k);
            loop assigns k, value;
            loop variant mode_count - k; */
        for (int k = 0; k < mode_count; k++) {
            double re = spectrum[k].re, im = spectrum[k].im;
            //@ assert same: \let c = spectrum + k; re == \at(c->re, Pre) && im == \at(c->im, Pre);
            //@ assert cos: scratch[k].re == cos_turns(phase(grid, modes[k], x));
            //@ assert sin: scratch[k].im == sin_turns(phase(grid, modes[k], x));
            value += real_product(re, im, scratch[k].re, scratch[k].im);
        }
        result[i] = value;
    }
}
