/* The two halves of ref_gather: adding a batch to the channels' energies, and to one mode's pairs of channels. */
#ifndef REF_TALLY_H
#define REF_TALLY_H

#include "gathered.h"

/*@ predicate projected{L}(ref_room room, ref_problem p, integer count, ref_frequency m, ref_samples d, integer first) =
      \valid_read(room.input.coefficients + (0 .. field_count(p.input, count) - 1)) &&
      \valid_read(room.output.coefficients + (0 .. field_count(p.output, count) - 1)) &&
      holds_coefficients(room.input.coefficients, p.input, count, m, d, 0, first) &&
      holds_coefficients(room.output.coefficients, p.output, count, m, d, p.input.channels, first);
*/

/*@ requires pairs: valid_pairs(p);
    terminates \true;
    assigns \nothing;
    ensures count: \result == pair_count(p) && \result >= 1; */
int ref_pairs_per_mode(ref_problem p);

/*@ requires problem: valid_problem(p, count) && valid_pairs(p) && 0 <= first <= INT_MAX - count;
    requires batch: \valid_read(inputs + (0 .. value_count(p.input, count) - 1)) &&
                    \valid_read(outputs + (0 .. value_count(p.output, count) - 1)) &&
                    holds_samples(inputs, outputs, p, count, d, first);
    requires room: \valid(energies + (0 .. channel_count(p) - 1));
    requires apart: \separated(inputs + (0 .. value_count(p.input, count) - 1),
                               outputs + (0 .. value_count(p.output, count) - 1),
                               energies + (0 .. channel_count(p) - 1));
    requires before: energies_gathered(energies, p, d, 0, channel_count(p), first);
    terminates \true;
    assigns energies[0 .. channel_count(p) - 1];
    ensures after: energies_gathered(energies, p, d, 0, channel_count(p), first + count); */
void ref_tally_energies(ref_problem p, int count, const double *inputs, const double *outputs,
                        ref_energy *energies) /*@ ghost (ref_samples d, int first) */;

/* The room has the coefficients on mode k, whose pairs are those from `start` up to `end`. */
/*@ requires problem: valid_problem(p, count) && valid_pairs(p) && 0 <= first <= INT_MAX - count;
    requires mode: 0 <= k < p.mode_count && starts_mode(p, k, start) && end == start + pair_count(p);
    requires batch: projected(room, p, count, p.modes[k], d, first);
    requires room: \valid(pairs + (start .. end - 1));
    requires apart: \separated(room.input.coefficients + (0 .. field_count(p.input, count) - 1),
                               room.output.coefficients + (0 .. field_count(p.output, count) - 1),
                               pairs + (start .. end - 1));
    requires before: pairs_gathered(pairs, p, d, start, end, first);
    terminates \true;
    assigns pairs[start .. end - 1];
    ensures after: pairs_gathered(pairs, p, d, start, end, first + count); */
void ref_tally_pairs(ref_problem p, int count, ref_room room, ref_moments *pairs, int start, int end)
    /*@ ghost (int k, ref_samples d, int first) */;

#endif
