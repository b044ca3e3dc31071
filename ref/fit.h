/* From sample fields to the Fourier multiplier, for one channel on each side. spec/least_error.h has the theorem: no
 * admissible multiplier has a smaller error on the grid. */
#ifndef REF_FIT_H
#define REF_FIT_H

#include "gathered.h"

#include "fitted.h"

/* Adds a batch to the statistics, which start as zeros, and fits all the samples so far. The multiplier and the bias
 * are [mode]. */
/*@ requires problem: valid_problem(p, count) && one_channel(p) && 0 <= first <= INT_MAX - count;
    requires settings: valid_settings(settings) && noise.points >= 1;
    requires batch: holds_samples(inputs, outputs, p, count, d, first);
    requires room: room_for_side(inputs, room.input, p.input, count) && room_for_wave(room.wave, widest(p)) &&
                   room_for_side(outputs, room.output, p.output, count) && room_for_statistics(s, p) &&
                   \valid(multiplier + (0 .. p.mode_count - 1)) && \valid(bias + (0 .. p.mode_count - 1));
    requires apart: \separated(
      inputs + (0 .. value_count(p.input, count) - 1), outputs + (0 .. value_count(p.output, count) - 1),
      room.wave.cosines + (0 .. widest(p) - 1), room.wave.sines + (0 .. widest(p) - 1),
      room.input.means + (0 .. field_count(p.input, count) - 1),
      room.output.means + (0 .. field_count(p.output, count) - 1),
      room.input.coefficients + (0 .. field_count(p.input, count) - 1),
      room.output.coefficients + (0 .. field_count(p.output, count) - 1),
      s.pairs + (0 .. entry_count(p) - 1), s.energies + (0 .. channel_count(p) - 1));
    requires result_apart: \separated(s.pairs + (0 .. entry_count(p) - 1), s.energies + (0 .. channel_count(p) - 1),
                                      multiplier + (0 .. p.mode_count - 1), bias + (0 .. p.mode_count - 1));
    requires before: gathered(s, p, d, first);
    terminates \true;
    assigns room.wave.cosines[0 .. widest(p) - 1], room.wave.sines[0 .. widest(p) - 1];
    assigns room.input.means[0 .. field_count(p.input, count) - 1];
    assigns room.output.means[0 .. field_count(p.output, count) - 1];
    assigns room.input.coefficients[0 .. field_count(p.input, count) - 1];
    assigns room.output.coefficients[0 .. field_count(p.output, count) - 1];
    assigns s.pairs[0 .. entry_count(p) - 1], s.energies[0 .. channel_count(p) - 1];
    assigns multiplier[0 .. p.mode_count - 1], bias[0 .. p.mode_count - 1];
    ensures after: gathered(s, p, d, first + count);
    ensures closed_form: fitted(multiplier, bias, s.pairs, s.energies[0], noise, settings, p.mode_count); */
void ref_fit(ref_problem p, ref_settings settings, ref_noise noise, int count, const double *inputs,
             const double *outputs, ref_room room, ref_statistics s, ref_complex *multiplier,
             ref_complex *bias)
    /*@ ghost (ref_samples d, int first) */;

#endif
