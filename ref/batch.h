/* The means of one side's fields in a batch, and their coefficients on one mode. */
#ifndef REF_BATCH_H
#define REF_BATCH_H

#include "batches.h"

/*@ requires batch: valid_side(s, count);
    terminates \true;
    assigns \nothing;
    ensures count: \result == field_count(s, count); */
int ref_field_count(ref_side s, int count);

/*@ requires batch: valid_side(s, count);
    terminates \true;
    assigns \nothing;
    ensures count: \result == value_count(s, count); */
int ref_value_count(ref_side s, int count);

/*@ requires batch: valid_side(s, count) && in_samples(s, count, base, first);
    requires fields: room_for_side(fields, room, s, count) && holds_batch(fields, s, count, d, base, first);
    requires apart: \separated(fields + (0 .. value_count(s, count) - 1),
                               room.means + (0 .. field_count(s, count) - 1));
    terminates \true;
    assigns room.means[0 .. field_count(s, count) - 1];
    ensures means: \forall integer f; 0 <= f < field_count(s, count) ==>
      room.means[f] == mean_of(batch_field(s, d, base, first, f), points(s.grid));
    ensures fields: holds_batch(fields, s, count, d, base, first); */
void ref_find_means(ref_side s, int count, const double *fields, ref_side_room room)
    /*@ ghost (ref_samples d, int base, int first) */;

/* The room's means should be ref_find_means's, which give the least rounding. */
/*@ requires batch: valid_side(s, count) && in_samples(s, count, base, first) && \valid_read(m);
    requires fields: room_for_side(fields, room, s, count) && holds_batch(fields, s, count, d, base, first);
    requires wave: room_for_wave(wave, points(s.grid));
    requires apart: \separated(fields + (0 .. value_count(s, count) - 1),
                               room.coefficients + (0 .. field_count(s, count) - 1),
                               wave.cosines + (0 .. points(s.grid) - 1), wave.sines + (0 .. points(s.grid) - 1));
    terminates \true;
    assigns room.coefficients[0 .. field_count(s, count) - 1];
    assigns wave.cosines[0 .. points(s.grid) - 1], wave.sines[0 .. points(s.grid) - 1];
    ensures coefficients: holds_coefficients(room.coefficients, s, count, *m, d, base, first);
    ensures fields: holds_batch(fields, s, count, d, base, first); */
void ref_project_batch(ref_side s, int count, const double *fields, const ref_frequency *m, ref_wave wave,
                       ref_side_room room) /*@ ghost (ref_samples d, int base, int first) */;

/*@ requires batch: valid_side(s, count) && \valid_read(room.coefficients + (0 .. field_count(s, count) - 1)) &&
                    holds_coefficients(room.coefficients, s, count, m, d, base, first);
    requires place: 0 <= i < count && 0 <= channel < s.channels;
    terminates \true;
    assigns \nothing;
    ensures re: \result.re == field_re(s.grid, m, field_of(d, base + channel, first + i));
    ensures im: \result.im == field_im(s.grid, m, field_of(d, base + channel, first + i)); */
ref_complex ref_batch_coefficient(ref_side s, ref_side_room room, int i, int channel)
    /*@ ghost (int count, ref_frequency m, ref_samples d, int base, int first) */;

#endif
