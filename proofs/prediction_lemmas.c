#include "prediction_lemmas.h"
#include "division.h"
#include "grid_values.h"

/*@ ghost
  void lemma_row_in_model(ref_problem p, int k, int o)
  {
      lemma_row_inside(k, p.mode_count, p.output.channels);
      lemma_row_inside(k * p.output.channels + o, p.mode_count * p.output.channels, p.input.channels);
  }

  void lemma_field_inside(ref_problem p, int count, int field, int e)
  {
      lemma_entry_inside(field, count, p.output.channels);
      lemma_row_inside(field, count * p.output.channels, points_value(p.output.grid, p.output.grid.axes));
  }

  void lemma_next_input(ref_problem p, ref_model f, ref_samples d, int i, int o, int k, int j) {}

  void lemma_no_modes(ref_problem p, ref_model f, ref_samples d, int first, int e) {}

  void lemma_next_term(ref_problem p, ref_model f, ref_samples d, int first, int field, int start, int e, int k,
                       ref_complex z, double cosine, double sine, double term)
  {
      lemma_place_of_entry(e, field, e - start, points_value(p.output.grid, p.output.grid.axes));
      /@ assert next: \let i = first + field / p.output.channels; \let o = field % p.output.channels;
           prediction(p, f, d, i, o, e - start, k + 1) == prediction(p, f, d, i, o, e - start, k) + share(k) *
             times_re(mapped_re(p, f, d, i, o, k), mapped_im(p, f, d, i, o, k), cosine, sine); @/
  }
*/
