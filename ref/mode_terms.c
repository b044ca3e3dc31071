#include "mode_terms.h"
#include "batch.h"
#include "batch_lemmas.h"
#include "division.h"
#include "grid.h"
#include "prediction_lemmas.h"

void ref_clear_outputs(ref_problem p, int count, double *outputs)
/*@ ghost (ref_model f, ref_samples d, int first) */
{
    int total = ref_value_count(p.output, count);
    /*@ loop invariant range: 0 <= e <= total;
        loop invariant done: predicted(outputs, p, f, d, first, 0, e, 0);
        loop assigns e, outputs[0 .. total - 1];
        loop variant total - e; */
    for (int e = 0; e < total; e++) {
        //@ ghost lemma_no_modes(p, f, d, first, e);
        outputs[e] = 0;
    }
}

/*@ requires problem: valid_problem(p, count) && 0 <= first <= INT_MAX - count;
    requires place: 0 <= k < p.mode_count && 0 <= i < count && 0 <= o < p.output.channels;
    requires model: holds_model(multiplier, bias, p, f);
    requires batch: has_coefficients(room, p, count, k, d, first);
    terminates \true;
    assigns \nothing;
    ensures re: \result.re == mapped_re(p, f, d, first + i, o, k);
    ensures im: \result.im == mapped_im(p, f, d, first + i, o, k); */
static ref_complex mapped(ref_problem p, const ref_complex *multiplier, const ref_complex *bias,
                          ref_side_room room, int i, int o, int k)
/*@ ghost (int count, ref_model f, ref_samples d, int first) */
{
    //@ ghost lemma_row_in_model(p, k, o);
    int row = k * p.output.channels + o, start = row * p.input.channels;
    double re = 0, im = 0;
    /*@ loop invariant range: 0 <= j <= p.input.channels;
        loop invariant re: re == row_re(p, f, d, first + i, o, k, j);
        loop invariant im: im == row_im(p, f, d, first + i, o, k, j);
        loop assigns j, re, im;
        loop variant p.input.channels - j; */
    for (int j = 0; j < p.input.channels; j++) {
        ref_complex v =
            ref_batch_coefficient(p.input, room, i, j) /*@ ghost (count, p.modes[k], d, 0, first) */;
        double a = multiplier[start + j].re, b = multiplier[start + j].im;
        //@ assert held: \let z = entry_of(f.multiplier, start + j); a == z.re && b == z.im;
        //@ ghost lemma_next_input(p, f, d, first + i, o, k, j);
        re += a * v.re - b * v.im;
        im += a * v.im + b * v.re;
    }
    //@ assert bias: \let z = entry_of(f.bias, row); bias[row].re == z.re && bias[row].im == z.im;
    return (ref_complex){re + bias[row].re, im + bias[row].im};
}

/*@ requires place: starts_field(p, field, start) && 0 <= start && end == start + points(p.output.grid) && start < end;
    requires mode: valid_grid(p.output.grid) && 0 <= k < INT_MAX && is_mapped(z, p, f, d, first, field, k);
    requires wave: room_for_wave(wave, points(p.output.grid)) && tabulates(wave, p.output.grid, p.modes[k]);
    requires room: \valid(outputs + (start .. end - 1)) && field >= 0;
    requires apart: \separated(wave.cosines + (0 .. points(p.output.grid) - 1),
                               wave.sines + (0 .. points(p.output.grid) - 1), outputs + (start .. end - 1));
    requires before: predicted(outputs, p, f, d, first, start, end, k);
    terminates \true;
    assigns outputs[start .. end - 1];
    ensures after: predicted(outputs, p, f, d, first, start, end, k + 1); */
static void add_wave(ref_complex z, int k, ref_wave wave, double *outputs, int start, int end)
/*@ ghost (ref_problem p, ref_model f, ref_samples d, int first, int field) */
{
    /*@ loop invariant range: start <= e <= end;
        loop invariant wave: tabulates(wave, p.output.grid, p.modes[k]);
        loop invariant done: predicted(outputs, p, f, d, first, start, e, k + 1);
        loop invariant left: predicted(outputs, p, f, d, first, e, end, k);
        loop assigns e, outputs[start .. end - 1];
        loop variant end - e; */
    for (int e = start; e < end; e++) {
        double cosine = wave.cosines[e - start], sine = wave.sines[e - start];
        double term = (k == 0 ? 1.0 : 2.0) * (z.re * cosine - z.im * sine);
        //@ ghost lemma_next_term(p, f, d, first, field, start, e, k, z, cosine, sine, term);
        outputs[e] += term;
    }
}

void ref_add_mode(ref_problem p, const ref_complex *multiplier, const ref_complex *bias, int count, int k,
                  ref_wave wave, ref_side_room room, double *outputs)
/*@ ghost (ref_model f, ref_samples d, int first) */
{
    int n = ref_grid_points(p.output.grid), q = p.output.channels, fields = ref_field_count(p.output, count);
    /*@ loop invariant range: 0 <= field <= fields && starts_field(p, field, e) &&
          0 <= e <= value_count(p.output, count);
        loop invariant last: field == fields ==> e == value_count(p.output, count);
        loop invariant model: holds_model(multiplier, bias, p, f);
        loop invariant batch: has_coefficients(room, p, count, k, d, first);
        loop invariant wave: tabulates(wave, p.output.grid, p.modes[k]);
        loop invariant done: predicted(outputs, p, f, d, first, 0, e, k + 1);
        loop invariant left: predicted(outputs, p, f, d, first, e, value_count(p.output, count), k);
        loop assigns field, e, outputs[0 .. value_count(p.output, count) - 1];
        loop variant fields - field; */
    for (int field = 0, e = 0; field < fields; field++, e += n) {
        //@ ghost lemma_field_inside(p, count, field, e);
        ref_complex z =
            mapped(p, multiplier, bias, room, field / q, field % q, k) /*@ ghost (count, f, d, first) */;
        add_wave(z, k, wave, outputs, e, e + n) /*@ ghost (p, f, d, first, field) */;
    }
}
