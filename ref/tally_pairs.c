#include "batch.h"
#include "batch_lemmas.h"
#include "division.h"
#include "moments.h"
#include "tally.h"

int ref_pairs_per_mode(ref_problem p)
{
    int channels = p.input.channels + p.output.channels;
    //@ assert pairs: channels * p.input.channels == input_pairs(p);
    return channels * p.input.channels + p.output.channels;
}

/*@ requires problem: valid_problem(p, count) && valid_pairs(p) && projected(room, p, count, m, d, first);
    requires place: 0 <= i < count && 0 <= c < channel_count(p);
    terminates \true;
    assigns \nothing;
    ensures re: \result.re == sample_re(p, d, m, c, first + i);
    ensures im: \result.im == sample_im(p, d, m, c, first + i); */
static ref_complex coefficient_of(ref_problem p, ref_room room, int i, int c)
/*@ ghost (int count, ref_frequency m, ref_samples d, int first) */
{
    int base = p.input.channels;
    if (c < base)
        return ref_batch_coefficient(p.input, room.input, i, c) /*@ ghost (count, m, d, 0, first) */;
    return ref_batch_coefficient(p.output, room.output, i, c - base) /*@ ghost (count, m, d, base, first) */;
}

/*@ requires problem: valid_problem(p, count) && valid_pairs(p) && 0 <= first <= INT_MAX - count;
    requires batch: projected(room, p, count, m, d, first);
    requires channels: 0 <= x < channel_count(p) && 0 <= y < channel_count(p);
    requires before: sums_up(sums, p, d, m, x, y, first);
    terminates \true;
    assigns \nothing;
    ensures after: sums_up(\result, p, d, m, x, y, first + count); */
static ref_moments add_pair(ref_moments sums, ref_problem p, int count, ref_room room, int x, int y)
/*@ ghost (ref_frequency m, ref_samples d, int first) */
{
    /*@ loop invariant range: 0 <= i <= count;
        loop invariant sums: sums_up(sums, p, d, m, x, y, first + i);
        loop assigns i, sums;
        loop variant count - i; */
    for (int i = 0; i < count; i++) {
        ref_complex of_x = coefficient_of(p, room, i, x) /*@ ghost (count, m, d, first) */;
        ref_complex of_y = coefficient_of(p, room, i, y) /*@ ghost (count, m, d, first) */;
        //@ ghost lemma_next_field(p, d, m, x, y, first + i);
        sums = ref_moments_add(sums, of_x, of_y);
    }
    return sums;
}

/*@ requires problem: valid_problem(p, count) && valid_pairs(p) && 0 <= first <= INT_MAX - count;
    requires entry: 0 <= k < p.mode_count && starts_mode(p, k, e - pair) && 0 <= pair < pair_count(p);
    requires batch: projected(room, p, count, p.modes[k], d, first);
    requires before: entry_sums(sums, p, d, e, first);
    terminates \true;
    assigns \nothing;
    ensures after: entry_sums(\result, p, d, e, first + count); */
static ref_moments add_entry(ref_moments sums, ref_problem p, int count, ref_room room, int pair)
/*@ ghost (int k, int e, ref_samples d, int first) */
{
    int inputs = p.input.channels, with_inputs = ref_pairs_per_mode(p) - p.output.channels, x, y;
    //@ ghost lemma_place_of_entry(e, k, pair, with_inputs + p.output.channels);
    if (pair < with_inputs) {
        //@ ghost lemma_entry_inside(pair, inputs + p.output.channels, inputs);
        x = pair / inputs;
        y = pair % inputs;
    } else {
        x = y = inputs + (pair - with_inputs);
    }
    //@ assert pair: x == pair_x(p, pair) && y == pair_y(p, pair);
    return add_pair(sums, p, count, room, x, y) /*@ ghost (p.modes[k], d, first) */;
}

void ref_tally_pairs(ref_problem p, int count, ref_room room, ref_moments *pairs, int start, int end)
/*@ ghost (int k, ref_samples d, int first) */
{
    //@ ghost lemma_mode_inside(p, k, start);
    /*@ loop invariant range: start <= e <= end;
        loop invariant batch: projected(room, p, count, p.modes[k], d, first);
        loop invariant done: pairs_gathered(pairs, p, d, start, e, first + count);
        loop invariant left: pairs_gathered(pairs, p, d, e, end, first);
        loop assigns e, pairs[start .. end - 1];
        loop variant end - e; */
    for (int e = start; e < end; e++)
        pairs[e] = add_entry(pairs[e], p, count, room, e - start) /*@ ghost (k, e, d, first) */;
}
