/* Where a prediction's parts lie, and its sums unfolded once. Proved in proofs/prediction_lemmas.c. */
#ifndef PROOFS_PREDICTION_LEMMAS_H
#define PROOFS_PREDICTION_LEMMAS_H

#include "prediction.h"

/*@ predicate starts_field(ref_problem p, integer field, integer e) = e == field * points(p.output.grid);
    predicate is_mapped{L}(ref_complex z, ref_problem p, ref_model f, ref_samples d, integer first, integer field,
                           integer k) =
      z.re == mapped_re(p, f, d, first + field / p.output.channels, field % p.output.channels, k) &&
      z.im == mapped_im(p, f, d, first + field / p.output.channels, field % p.output.channels, k);
*/

/*@ ghost
  /@ requires row: 0 <= k < p.mode_count && 0 <= o < p.output.channels && p.input.channels >= 1;
     requires sizes: row_count(p) <= INT_MAX;
     terminates \true;
     assigns \nothing;
     ensures row: 0 <= k * p.output.channels && k * p.output.channels + o < row_count(p);
     ensures factors: 0 <= (k * p.output.channels + o) * p.input.channels <= factor_count(p) - p.input.channels; @/
  void lemma_row_in_model(ref_problem p, int k, int o);

  /@ requires field: valid_side(p.output, count) && 0 <= field < field_count(p.output, count) &&
       starts_field(p, field, e);
     terminates \true;
     assigns \nothing;
     ensures place: 0 <= field / p.output.channels < count && 0 <= field % p.output.channels < p.output.channels;
     ensures inside: 0 <= e < e + points(p.output.grid) <= value_count(p.output, count);
     ensures next: starts_field(p, field + 1, e + points(p.output.grid));
     ensures last: field + 1 == field_count(p.output, count) ==>
       e + points(p.output.grid) == value_count(p.output, count); @/
  void lemma_field_inside(ref_problem p, int count, int field, int e);

  /@ requires input: j >= 0;
     terminates \true;
     assigns \nothing;
     ensures re: row_re(p, f, d, i, o, k, j + 1) == row_re(p, f, d, i, o, k, j) +
       times_re(factor_of(p, f, k, o, j).re, factor_of(p, f, k, o, j).im,
                sample_re(p, d, p.modes[k], j, i), sample_im(p, d, p.modes[k], j, i));
     ensures im: row_im(p, f, d, i, o, k, j + 1) == row_im(p, f, d, i, o, k, j) +
       times_im(factor_of(p, f, k, o, j).re, factor_of(p, f, k, o, j).im,
                sample_re(p, d, p.modes[k], j, i), sample_im(p, d, p.modes[k], j, i)); @/
  void lemma_next_input(ref_problem p, ref_model f, ref_samples d, int i, int o, int k, int j);

  /@ terminates \true;
     assigns \nothing;
     ensures zero: batch_prediction(p, f, d, first, e, 0) == 0; @/
  void lemma_no_modes(ref_problem p, ref_model f, ref_samples d, int first, int e);

  /@ requires place: field >= 0 && starts_field(p, field, start) && start <= e < start + points(p.output.grid);
     requires mode: valid_grid(p.output.grid) && start >= 0 && k >= 0 && is_mapped(z, p, f, d, first, field, k);
     requires wave: cosine == cos_turns(phase(p.output.grid, p.modes[k], e - start)) &&
                    sine == sin_turns(phase(p.output.grid, p.modes[k], e - start));
     requires term: term == share(k) * times_re(z.re, z.im, cosine, sine);
     terminates \true;
     assigns \nothing;
     ensures next: batch_prediction(p, f, d, first, e, k + 1) == batch_prediction(p, f, d, first, e, k) + term; @/
  void lemma_next_term(ref_problem p, ref_model f, ref_samples d, int first, int field, int start, int e, int k,
                       ref_complex z, double cosine, double sine, double term);
*/

#endif
