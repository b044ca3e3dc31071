/* What it means for a ref_statistics to be that of the first n sample fields. */
#ifndef SPEC_GATHERED_H
#define SPEC_GATHERED_H

#include "batches.h"

/*@ // A mode's pairs of channels: every channel with each input, row by row, and then each output with itself.
    logic integer channel_count(ref_problem p) = p.input.channels + p.output.channels;
    logic integer input_pairs(ref_problem p) = channel_count(p) * p.input.channels;
    logic integer pair_count(ref_problem p) = input_pairs(p) + p.output.channels;
    logic integer entry_count(ref_problem p) = p.mode_count * pair_count(p);
    predicate starts_mode(ref_problem p, integer k, integer e) = e == k * pair_count(p);
    logic integer pair_x(ref_problem p, integer pair) =
      pair < input_pairs(p) ? pair / p.input.channels : p.input.channels + pair - input_pairs(p);
    logic integer pair_y(ref_problem p, integer pair) =
      pair < input_pairs(p) ? pair % p.input.channels : p.input.channels + pair - input_pairs(p);

    predicate sums_up(ref_moments s, ref_problem p, ref_samples d, ref_frequency m, integer x, integer y, integer n) =
      has_sums(s, n, sum_re(p, d, m, x, n), sum_im(p, d, m, x, n), sum_re(p, d, m, y, n), sum_im(p, d, m, y, n),
               pair_re(p, d, m, x, y, n), pair_im(p, d, m, x, y, n));
    predicate entry_sums{L}(ref_moments s, ref_problem p, ref_samples d, integer e, integer n) =
      sums_up(s, p, d, p.modes[e / pair_count(p)], pair_x(p, e % pair_count(p)), pair_y(p, e % pair_count(p)), n);
    predicate pairs_gathered{L}(ref_moments *pairs, ref_problem p, ref_samples d, integer from, integer to, integer n) =
      \forall integer e; from <= e < to ==> entry_sums(pairs[e], p, d, e, n);

    predicate energy_sums(ref_energy s, ref_problem p, ref_samples d, integer c, integer n) =
      s.energy == energy_of(p, d, c, n) >= 0 && s.spread == spread_of(p, d, c, n) >= 0;
    predicate energies_gathered{L}(ref_energy *energies, ref_problem p, ref_samples d, integer from, integer to,
                                   integer n) =
      \forall integer c; from <= c < to ==> energy_sums(energies[c], p, d, c, n);

    predicate gathered{L}(ref_statistics s, ref_problem p, ref_samples d, integer n) =
      pairs_gathered(s.pairs, p, d, 0, entry_count(p), n) &&
      energies_gathered(s.energies, p, d, 0, channel_count(p), n);

    predicate one_channel(ref_problem p) = p.input.channels == 1 && p.output.channels == 1;
    predicate valid_pairs(ref_problem p) =
      p.input.channels >= 1 && p.output.channels >= 1 && channel_count(p) <= INT_MAX && 1 <= input_pairs(p) &&
      pair_count(p) <= INT_MAX && 1 <= entry_count(p) <= INT_MAX;
    predicate room_for_statistics{L}(ref_statistics s, ref_problem p) =
      valid_pairs(p) && \valid(s.pairs + (0 .. entry_count(p) - 1)) && \valid(s.energies + (0 .. channel_count(p) - 1));

    predicate no_moments(ref_moments m) =
      m.count == 0 && is_zero(m.mean_x) && is_zero(m.mean_y) && is_zero(m.comoment);
    predicate no_energy(ref_energy e) = e.energy == 0 && e.spread == 0;
*/

/*@ ghost
  // Zeros are the statistics of no samples. Proved in proofs/batch_lemmas.c.
  /@ requires pairs: \forall integer e; 0 <= e < entry_count(p) ==> no_moments(s.pairs[e]);
     requires energies: \forall integer c; 0 <= c < channel_count(p) ==> no_energy(s.energies[c]);
     terminates \true;
     assigns \nothing;
     ensures none: gathered(s, p, d, 0); @/
  void theorem_no_samples(ref_statistics s, ref_problem p, ref_samples d);
*/

#endif
