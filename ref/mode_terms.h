/* A batch's predictions, one mode at a time. ref_predict is the loop over these. */
#ifndef REF_MODE_TERMS_H
#define REF_MODE_TERMS_H

#include "prediction.h"

/*@ requires room: valid_side(p.output, count) && \valid(outputs + (0 .. value_count(p.output, count) - 1));
    terminates \true;
    assigns outputs[0 .. value_count(p.output, count) - 1];
    ensures no_modes: predicted(outputs, p, f, d, first, 0, value_count(p.output, count), 0); */
void ref_clear_outputs(ref_problem p, int count, double *outputs)
    /*@ ghost (ref_model f, ref_samples d, int first) */;

/*@ predicate has_coefficients{L}(ref_side_room room, ref_problem p, integer count, integer k, ref_samples d,
                                  integer first) =
      \valid_read(room.coefficients + (0 .. field_count(p.input, count) - 1)) &&
      holds_coefficients(room.coefficients, p.input, count, p.modes[k], d, 0, first);
*/

/* The room has the inputs' coefficients on mode k, and the wave is that mode's on the outputs' grid. */
/*@ requires problem: valid_problem(p, count) && 0 <= first <= INT_MAX - count && 0 <= k < p.mode_count;
    requires model: holds_model(multiplier, bias, p, f);
    requires batch: has_coefficients(room, p, count, k, d, first);
    requires wave: room_for_wave(wave, points(p.output.grid)) && tabulates(wave, p.output.grid, p.modes[k]);
    requires room: \valid(outputs + (0 .. value_count(p.output, count) - 1));
    requires apart: \separated(
      multiplier + (0 .. factor_count(p) - 1), bias + (0 .. row_count(p) - 1),
      wave.cosines + (0 .. points(p.output.grid) - 1), wave.sines + (0 .. points(p.output.grid) - 1),
      room.coefficients + (0 .. field_count(p.input, count) - 1), outputs + (0 .. value_count(p.output, count) - 1));
    requires before: predicted(outputs, p, f, d, first, 0, value_count(p.output, count), k);
    terminates \true;
    assigns outputs[0 .. value_count(p.output, count) - 1];
    ensures after: predicted(outputs, p, f, d, first, 0, value_count(p.output, count), k + 1); */
void ref_add_mode(ref_problem p, const ref_complex *multiplier, const ref_complex *bias, int count, int k,
                  ref_wave wave, ref_side_room room, double *outputs)
    /*@ ghost (ref_model f, ref_samples d, int first) */;

#endif
