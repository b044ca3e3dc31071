/* Where a batch of samples lies in memory, and the room that working on it takes. */
#ifndef SPEC_BATCHES_H
#define SPEC_BATCHES_H

#include "samples.h"

/*@ logic integer field_count(ref_side s, integer count) = count * s.channels;
    logic integer value_count(ref_side s, integer count) = field_count(s, count) * points(s.grid);
    logic integer widest(ref_problem p) = \max(points(p.input.grid), points(p.output.grid));

    predicate valid_side(ref_side s, integer count) =
      valid_grid(s.grid) && 1 <= s.channels <= INT_MAX && count >= 1 && 1 <= field_count(s, count) <= INT_MAX &&
      1 <= value_count(s, count) <= INT_MAX;

    predicate valid_problem{L}(ref_problem p, integer count) =
      valid_side(p.input, count) && valid_side(p.output, count) && p.mode_count >= 1 &&
      \valid_read(p.modes + (0 .. p.mode_count - 1));

    // A batch is `count` of the samples d, from number `first`. A side's channels are those of d from `base`.
    predicate in_samples(ref_side s, integer count, integer base, integer first) =
      0 <= base <= INT_MAX - s.channels && 0 <= first <= INT_MAX - count;
    logic ref_values batch_field(ref_side s, ref_samples d, integer base, integer first, integer f) =
      field_of(d, base + f % s.channels, first + f / s.channels);
    logic real batch_value(ref_side s, ref_samples d, integer base, integer first, integer e) =
      batch_field(s, d, base, first, e / points(s.grid)).at[e % points(s.grid)];
    predicate holds_batch{L}(double *fields, ref_side s, integer count, ref_samples d, integer base, integer first) =
      \forall integer e; 0 <= e < value_count(s, count) ==> fields[e] == batch_value(s, d, base, first, e);

    predicate holds_samples{L}(double *inputs, double *outputs, ref_problem p, integer count, ref_samples d,
                               integer first) =
      holds_batch(inputs, p.input, count, d, 0, first) &&
      holds_batch(outputs, p.output, count, d, p.input.channels, first);

    predicate holds_coefficients{L}(ref_complex *c, ref_side s, integer count, ref_frequency m, ref_samples d,
                                    integer base, integer first) =
      \forall integer f; 0 <= f < field_count(s, count) ==>
        c[f].re == field_re(s.grid, m, batch_field(s, d, base, first, f)) &&
        c[f].im == field_im(s.grid, m, batch_field(s, d, base, first, f));

    predicate room_for_side{L}(double *fields, ref_side_room r, ref_side s, integer count) =
      \valid_read(fields + (0 .. value_count(s, count) - 1)) && \valid(r.means + (0 .. field_count(s, count) - 1)) &&
      \valid(r.coefficients + (0 .. field_count(s, count) - 1));
*/

#endif
