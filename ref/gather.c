#include "gather.h"
#include "batch.h"
#include "batch_lemmas.h"
#include "tally.h"

/*@ predicate gathered_to{L}(ref_moments *pairs, ref_problem p, ref_samples d, integer e, integer first,
                             integer count) =
      pairs_gathered(pairs, p, d, 0, e, first + count) && pairs_gathered(pairs, p, d, e, entry_count(p), first);
*/

void ref_gather(ref_problem p, int count, const double *inputs, const double *outputs, ref_room room,
                ref_statistics s) /*@ ghost (ref_samples d, int first) */
{
    int pairs = ref_pairs_per_mode(p);
    //@ ghost int base = p.input.channels;
    ref_tally_energies(p, count, inputs, outputs, s.energies) /*@ ghost (d, first) */;
    ref_find_means(p.input, count, inputs, room.input) /*@ ghost (d, 0, first) */;
    ref_find_means(p.output, count, outputs, room.output) /*@ ghost (d, base, first) */;
    /*@ loop invariant range: 0 <= k <= p.mode_count && starts_mode(p, k, e) && 0 <= e <= entry_count(p);
        loop invariant last: k == p.mode_count ==> e == entry_count(p);
        loop invariant inputs: holds_batch(inputs, p.input, count, d, 0, first);
        loop invariant outputs: holds_batch(outputs, p.output, count, d, base, first);
        loop invariant pairs: gathered_to(s.pairs, p, d, e, first, count);
        loop assigns k, e, s.pairs[0 .. entry_count(p) - 1];
        loop assigns room.wave.cosines[0 .. widest(p) - 1], room.wave.sines[0 .. widest(p) - 1];
        loop assigns room.input.coefficients[0 .. field_count(p.input, count) - 1];
        loop assigns room.output.coefficients[0 .. field_count(p.output, count) - 1];
        loop variant p.mode_count - k; */
    for (int k = 0, e = 0; k < p.mode_count; k++, e += pairs) {
        //@ ghost lemma_mode_inside(p, k, e);
        const ref_frequency *m = p.modes + k;
        ref_project_batch(p.input, count, inputs, m, room.wave, room.input) /*@ ghost (d, 0, first) */;
        //@ assert outputs: holds_batch(outputs, p.output, count, d, base, first);
        //@ assert pairs: gathered_to(s.pairs, p, d, e, first, count);
        ref_project_batch(p.output, count, outputs, m, room.wave, room.output) /*@ ghost (d, base, first) */;
        //@ assert inputs: holds_batch(inputs, p.input, count, d, 0, first);
        //@ assert pairs: gathered_to(s.pairs, p, d, e, first, count);
        //@ assert kept: holds_coefficients(room.input.coefficients, p.input, count, *m, d, 0, first);
        ref_tally_pairs(p, count, room, s.pairs, e, e + pairs) /*@ ghost (k, d, first) */;
    }
}
