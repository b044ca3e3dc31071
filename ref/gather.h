/* Adding a batch of sample fields to the statistics of those before it, for any number of channels. */
#ifndef REF_GATHER_H
#define REF_GATHER_H

#include "gathered.h"

/*@ requires problem: valid_problem(p, count) && 0 <= first <= INT_MAX - count;
    requires batch: holds_samples(inputs, outputs, p, count, d, first);
    requires room: room_for_side(inputs, room.input, p.input, count) && room_for_wave(room.wave, widest(p)) &&
                   room_for_side(outputs, room.output, p.output, count) && room_for_statistics(s, p);
    requires apart: \separated(
      inputs + (0 .. value_count(p.input, count) - 1), outputs + (0 .. value_count(p.output, count) - 1),
      room.wave.cosines + (0 .. widest(p) - 1), room.wave.sines + (0 .. widest(p) - 1),
      room.input.means + (0 .. field_count(p.input, count) - 1),
      room.output.means + (0 .. field_count(p.output, count) - 1),
      room.input.coefficients + (0 .. field_count(p.input, count) - 1),
      room.output.coefficients + (0 .. field_count(p.output, count) - 1),
      s.pairs + (0 .. entry_count(p) - 1), s.energies + (0 .. channel_count(p) - 1));
    requires before: gathered(s, p, d, first);
    terminates \true;
    assigns room.wave.cosines[0 .. widest(p) - 1], room.wave.sines[0 .. widest(p) - 1];
    assigns room.input.means[0 .. field_count(p.input, count) - 1];
    assigns room.output.means[0 .. field_count(p.output, count) - 1];
    assigns room.input.coefficients[0 .. field_count(p.input, count) - 1];
    assigns room.output.coefficients[0 .. field_count(p.output, count) - 1];
    assigns s.pairs[0 .. entry_count(p) - 1], s.energies[0 .. channel_count(p) - 1];
    ensures after: gathered(s, p, d, first + count); */
void ref_gather(ref_problem p, int count, const double *inputs, const double *outputs, ref_room room,
                ref_statistics s) /*@ ghost (ref_samples d, int first) */;

#endif
