/* From input fields to predicted fields, on any grid and for any number of channels. */
#ifndef REF_PREDICT_H
#define REF_PREDICT_H

#include "prediction.h"

/* The multiplier is [mode][output][input], and the bias [mode][output]. */
/*@ requires problem: valid_problem(p, count) && 0 <= first <= INT_MAX - count;
    requires model: factor_count(p) <= INT_MAX && holds_model(multiplier, bias, p, f);
    requires batch: holds_batch(inputs, p.input, count, d, 0, first);
    requires room: room_for_side(inputs, room, p.input, count) && room_for_wave(wave, widest(p)) &&
                   \valid(outputs + (0 .. value_count(p.output, count) - 1));
    requires apart: \separated(
      multiplier + (0 .. factor_count(p) - 1), bias + (0 .. row_count(p) - 1),
      inputs + (0 .. value_count(p.input, count) - 1), outputs + (0 .. value_count(p.output, count) - 1),
      wave.cosines + (0 .. widest(p) - 1), wave.sines + (0 .. widest(p) - 1),
      room.means + (0 .. field_count(p.input, count) - 1), room.coefficients + (0 .. field_count(p.input, count) - 1));
    terminates \true;
    assigns wave.cosines[0 .. widest(p) - 1], wave.sines[0 .. widest(p) - 1];
    assigns room.means[0 .. field_count(p.input, count) - 1], room.coefficients[0 .. field_count(p.input, count) - 1];
    assigns outputs[0 .. value_count(p.output, count) - 1];
    ensures fields: predicted(outputs, p, f, d, first, 0, value_count(p.output, count), p.mode_count); */
void ref_predict(ref_problem p, const ref_complex *multiplier, const ref_complex *bias, int count,
                 const double *inputs, ref_wave wave, ref_side_room room, double *outputs)
    /*@ ghost (ref_model f, ref_samples d, int first) */;

#endif
