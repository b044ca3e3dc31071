/* Sample fields as mathematical values (see values.h), their coefficients, and the sums that a fit needs of them. */
#ifndef SPEC_SAMPLES_H
#define SPEC_SAMPLES_H

#include "../ref/fit_types.h"
#include "coefficients.h"
#include "statistics.h"
#include "values.h"

/* d.channel[c].sample[i] is a field. The inputs' channels come first, and then the outputs'. */
/*@ ghost typedef struct { ref_values sample[INT_MAX]; } ref_channel_values; */
/*@ ghost typedef struct { ref_channel_values channel[INT_MAX]; } ref_samples; */

/*@ // The definitions of field_sums.h and coefficients.h, for a value in place of an array.
    logic real total_of(ref_values u, integer n) = n <= 0 ? 0.0 : total_of(u, n - 1) + u.at[n - 1];
    logic real squares_of(ref_values u, real centre, integer n) = n <= 0 ? 0.0 :
      squares_of(u, centre, n - 1) + (u.at[n - 1] - centre) * (u.at[n - 1] - centre);
    logic real mean_of(ref_values u, integer n) = total_of(u, n) / n;
    logic real mean_square_of(ref_values u, integer n) = squares_of(u, 0.0, n) / n;
    logic real variance_of(ref_values u, integer n) = squares_of(u, mean_of(u, n), n) / n;

    logic real cosine_sum(ref_grid g, ref_frequency m, ref_values u, integer n) = n <= 0 ? 0.0 :
      cosine_sum(g, m, u, n - 1) + times_cos(u.at[n - 1], phase(g, m, n - 1));
    logic real sine_sum(ref_grid g, ref_frequency m, ref_values u, integer n) = n <= 0 ? 0.0 :
      sine_sum(g, m, u, n - 1) + times_sin(u.at[n - 1], phase(g, m, n - 1));
    logic real field_re(ref_grid g, ref_frequency m, ref_values u) =
      weight(g, m) * (cosine_sum(g, m, u, points(g)) / points(g));
    logic real field_im(ref_grid g, ref_frequency m, ref_values u) =
      -weight(g, m) * (sine_sum(g, m, u, points(g)) / points(g));

    // Channel c of sample i, and its coefficient on mode m.
    logic ref_values field_of(ref_samples d, integer c, integer i) = d.channel[c].sample[i];
    logic ref_grid grid_of(ref_problem p, integer c) = c < p.input.channels ? p.input.grid : p.output.grid;
    logic real sample_re(ref_problem p, ref_samples d, ref_frequency m, integer c, integer i) =
      field_re(grid_of(p, c), m, field_of(d, c, i));
    logic real sample_im(ref_problem p, ref_samples d, ref_frequency m, integer c, integer i) =
      field_im(grid_of(p, c), m, field_of(d, c, i));

    // Over the first n samples: the sums of that, of its products with the conjugate of channel b's,
    // and of a channel's mean squares and variances.
    logic real sum_re(ref_problem p, ref_samples d, ref_frequency m, integer c, integer n) = n <= 0 ? 0.0 :
      sum_re(p, d, m, c, n - 1) + sample_re(p, d, m, c, n - 1);
    logic real sum_im(ref_problem p, ref_samples d, ref_frequency m, integer c, integer n) = n <= 0 ? 0.0 :
      sum_im(p, d, m, c, n - 1) + sample_im(p, d, m, c, n - 1);
    logic real pair_re(ref_problem p, ref_samples d, ref_frequency m, integer c, integer b, integer n) =
      n <= 0 ? 0.0 : pair_re(p, d, m, c, b, n - 1) +
        inner_re(sample_re(p, d, m, c, n - 1), sample_im(p, d, m, c, n - 1),
                 sample_re(p, d, m, b, n - 1), sample_im(p, d, m, b, n - 1));
    logic real pair_im(ref_problem p, ref_samples d, ref_frequency m, integer c, integer b, integer n) =
      n <= 0 ? 0.0 : pair_im(p, d, m, c, b, n - 1) +
        inner_im(sample_re(p, d, m, c, n - 1), sample_im(p, d, m, c, n - 1),
                 sample_re(p, d, m, b, n - 1), sample_im(p, d, m, b, n - 1));
    logic real energy_of(ref_problem p, ref_samples d, integer c, integer n) = n <= 0 ? 0.0 :
      energy_of(p, d, c, n - 1) + mean_square_of(field_of(d, c, n - 1), points(grid_of(p, c)));
    logic real spread_of(ref_problem p, ref_samples d, integer c, integer n) = n <= 0 ? 0.0 :
      spread_of(p, d, c, n - 1) + variance_of(field_of(d, c, n - 1), points(grid_of(p, c)));
*/

#endif
