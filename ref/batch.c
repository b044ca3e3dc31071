#include "batch.h"
#include "batch_lemmas.h"
#include "field.h"
#include "grid.h"
#include "transform.h"

int ref_field_count(ref_side s, int count)
{
    return count * s.channels;
}

int ref_value_count(ref_side s, int count)
{
    return ref_field_count(s, count) * ref_grid_points(s.grid);
}

void ref_find_means(ref_side s, int count, const double *fields, ref_side_room room)
/*@ ghost (ref_samples d, int base, int first) */
{
    int n = ref_grid_points(s.grid), total = ref_field_count(s, count);
    /*@ loop invariant range: 0 <= f <= total;
        loop invariant fields: holds_batch(fields, s, count, d, base, first);
        loop invariant means: \forall integer j; 0 <= j < f ==>
          room.means[j] == mean_of(batch_field(s, d, base, first, j), n);
        loop assigns f, room.means[0 .. total - 1];
        loop variant total - f; */
    for (int f = 0; f < total; f++) {
        //@ ghost lemma_batch_measures(fields, s, count, d, base, first, f, n);
        room.means[f] = ref_field_mean(fields + f * n, n);
    }
}

void ref_project_batch(ref_side s, int count, const double *fields, const ref_frequency *m, ref_wave wave,
                       ref_side_room room) /*@ ghost (ref_samples d, int base, int first) */
{
    int total = ref_field_count(s, count);
    //@ assert values: total * points(s.grid) == value_count(s, count);
    //@ ghost lemma_batch_coefficients(fields, s, count, d, base, first, m, total);
    ref_transform(s.grid, m, 1, fields, room.means, total, wave, room.coefficients);
}

ref_complex ref_batch_coefficient(ref_side s, ref_side_room room, int i, int channel)
/*@ ghost (int count, ref_frequency m, ref_samples d, int base, int first) */
{
    //@ ghost lemma_field_number(s, count, i, channel);
    int f = i * s.channels + channel;
    //@ assert re: room.coefficients[f].re == field_re(s.grid, m, batch_field(s, d, base, first, f));
    //@ assert im: room.coefficients[f].im == field_im(s.grid, m, batch_field(s, d, base, first, f));
    return (ref_complex){room.coefficients[f].re, room.coefficients[f].im};
}
