/* The field that a multiplier predicts: sum_m (lambda_m c_m(v) + bias_m) exp(2 pi i <m,y>), at the points y of the
 * outputs' grid. Mode -m's term is the conjugate of mode m's, so the sum is over one of each pair. */
#ifndef SPEC_PREDICTION_H
#define SPEC_PREDICTION_H

#include "batches.h"

/* The multiplier is [mode][output][input], and the bias [mode][output]. */
/*@ ghost typedef struct { ref_complex at[INT_MAX]; } ref_complex_values; */
/*@ ghost typedef struct { ref_complex_values multiplier, bias; } ref_model; */

/*@ logic ref_complex entry_of(ref_complex_values v, integer e) = v.at[e];
    logic integer row_of(ref_problem p, integer k, integer o) = k * p.output.channels + o;
    logic ref_complex factor_of(ref_problem p, ref_model f, integer k, integer o, integer j) =
      entry_of(f.multiplier, row_of(p, k, o) * p.input.channels + j);
    logic ref_complex bias_of(ref_problem p, ref_model f, integer k, integer o) = entry_of(f.bias, row_of(p, k, o));

    // Row o of mode k's matrix, times the first n inputs of sample i.
    logic real row_re{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k, integer n) =
      n <= 0 ? 0.0 : row_re(p, f, d, i, o, k, n - 1) +
        times_re(factor_of(p, f, k, o, n - 1).re, factor_of(p, f, k, o, n - 1).im,
                 sample_re(p, d, p.modes[k], n - 1, i), sample_im(p, d, p.modes[k], n - 1, i));
    logic real row_im{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k, integer n) =
      n <= 0 ? 0.0 : row_im(p, f, d, i, o, k, n - 1) +
        times_im(factor_of(p, f, k, o, n - 1).re, factor_of(p, f, k, o, n - 1).im,
                 sample_re(p, d, p.modes[k], n - 1, i), sample_im(p, d, p.modes[k], n - 1, i));

    logic real mapped_re{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k) =
      row_re(p, f, d, i, o, k, p.input.channels) + bias_of(p, f, k, o).re;
    logic real mapped_im{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer k) =
      row_im(p, f, d, i, o, k, p.input.channels) + bias_of(p, f, k, o).im;

    // How many modes entry k of the list stands for.
    logic real share(integer k) = k == 0 ? 1.0 : 2.0;

    // Output o of sample i at point y, from the first n modes.
    logic real prediction{L}(ref_problem p, ref_model f, ref_samples d, integer i, integer o, integer y, integer n) =
      n <= 0 ? 0.0 : prediction(p, f, d, i, o, y, n - 1) + share(n - 1) *
        times_re(mapped_re(p, f, d, i, o, n - 1), mapped_im(p, f, d, i, o, n - 1),
                 cos_turns(phase(p.output.grid, p.modes[n - 1], y)),
                 sin_turns(phase(p.output.grid, p.modes[n - 1], y)));

    // The same for entry e of a batch, laid out [sample][output][point].
    logic real batch_prediction{L}(ref_problem p, ref_model f, ref_samples d, integer first, integer e, integer n) =
      \let field = e / points(p.output.grid);
      prediction(p, f, d, first + field / p.output.channels, field % p.output.channels, e % points(p.output.grid), n);
    predicate predicted{L}(double *outputs, ref_problem p, ref_model f, ref_samples d, integer first, integer from,
                           integer to, integer n) =
      \forall integer e; from <= e < to ==> outputs[e] == batch_prediction(p, f, d, first, e, n);

    logic integer row_count(ref_problem p) = p.mode_count * p.output.channels;
    logic integer factor_count(ref_problem p) = row_count(p) * p.input.channels;
    predicate holds_complex{L}(ref_complex *array, ref_complex_values v, integer n) =
      \valid_read(array + (0 .. n - 1)) &&
      \forall integer e; 0 <= e < n ==> array[e].re == entry_of(v, e).re && array[e].im == entry_of(v, e).im;
    predicate holds_model{L}(ref_complex *multiplier, ref_complex *bias, ref_problem p, ref_model f) =
      1 <= row_count(p) <= INT_MAX && 1 <= factor_count(p) <= INT_MAX &&
      holds_complex(multiplier, f.multiplier, factor_count(p)) && holds_complex(bias, f.bias, row_count(p));
*/

#endif
