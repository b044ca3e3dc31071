#include "batch_lemmas.h"
#include "excitation.h"
#include "field.h"
#include "grid.h"
#include "tally.h"

/*@ requires batch: valid_side(s, count) && in_samples(s, count, base, first) && 0 <= j < s.channels;
    requires fields: \valid_read(fields + (0 .. value_count(s, count) - 1)) &&
                     holds_batch(fields, s, count, d, base, first);
    requires before: points(grid_of(p, base + j)) == points(s.grid) && energy_sums(sums, p, d, base + j, first);
    terminates \true;
    assigns \nothing;
    ensures after: energy_sums(\result, p, d, base + j, first + count); */
static ref_energy add_channel(ref_energy sums, ref_side s, int count, const double *fields, int j)
/*@ ghost (ref_problem p, ref_samples d, int base, int first) */
{
    int n = ref_grid_points(s.grid);
    /*@ loop invariant range: 0 <= i <= count;
        loop invariant sums: energy_sums(sums, p, d, base + j, first + i);
        loop assigns i, sums;
        loop variant count - i; */
    for (int i = 0; i < count; i++) {
        //@ ghost lemma_field_number(s, count, i, j);
        int f = i * s.channels + j;
        //@ ghost lemma_batch_measures(fields, s, count, d, base, first, f, n);
        const double *field = fields + f * n;
        ref_energy own = {ref_field_mean_square(field, n), ref_field_variance(field, n)};
        //@ ghost lemma_next_energy(p, d, base + j, first + i);
        sums = ref_energy_merge(sums, own);
    }
    return sums;
}

void ref_tally_energies(ref_problem p, int count, const double *inputs, const double *outputs,
                        ref_energy *energies) /*@ ghost (ref_samples d, int first) */
{
    int base = p.input.channels, total = base + p.output.channels;
    /*@ loop invariant range: 0 <= c <= total;
        loop invariant inputs: holds_batch(inputs, p.input, count, d, 0, first);
        loop invariant outputs: holds_batch(outputs, p.output, count, d, base, first);
        loop invariant done: energies_gathered(energies, p, d, 0, c, first + count);
        loop invariant left: energies_gathered(energies, p, d, c, total, first);
        loop assigns c, energies[0 .. total - 1];
        loop variant total - c; */
    for (int c = 0; c < total; c++) {
        ref_energy sums = energies[c];
        //@ assert before: energy_sums(sums, p, d, c, first);
        if (c < base)
            sums = add_channel(sums, p.input, count, inputs, c) /*@ ghost (p, d, 0, first) */;
        else
            sums = add_channel(sums, p.output, count, outputs, c - base) /*@ ghost (p, d, base, first) */;
        //@ assert after: energy_sums(sums, p, d, c, first + count);
        energies[c] = sums;
    }
}
