/* Where a mode's entries lie in a series. Proved in proofs/translations.c. */
#ifndef PROOFS_TRANSLATION_LEMMAS_H
#define PROOFS_TRANSLATION_LEMMAS_H

#include "translations.h"

/*@ ghost
  /@ requires shape: valid_series(s);
     terminates \true;
     assigns \nothing;
     ensures block: \result == block_size(s);
     ensures sizes: 2 * s.modes + 1 <= block_size(s) && s.inner <= block_size(s) <= series_size(s) &&
                    s.outer <= series_size(s); @/
  size_t lemma_series_sizes(ref_series_shape s);

  /@ requires row: valid_series(s) && o < s.outer && row <= 2 * s.modes;
     terminates \true;
     assigns \nothing;
     ensures block: 0 <= o * block_size(s) && o * block_size(s) + block_size(s) <= series_size(s);
     ensures row: 0 <= row * s.inner && row * s.inner + s.inner <= block_size(s); @/
  void lemma_row_in_block(ref_series_shape s, size_t o, size_t row);

  /@ requires row: valid_series(s) && o < s.outer && row <= 2 * s.modes;
     requires places: start == o * block_size(s) && first == start + row * s.inner;
     terminates \true;
     assigns \nothing;
     ensures modes: \forall integer j; start <= j < start + block_size(s) ==>
       (mode_of(s, j) == row - s.modes <==> first <= j < first + s.inner); @/
  void lemma_entries_of_mode(ref_series_shape s, size_t o, size_t row, size_t start, size_t first);

  /@ requires shape: valid_series(s);
     terminates \true;
     assigns \nothing;
     ensures inside: \forall integer j; 0 <= j < series_size(s) ==> -s.modes <= mode_of(s, j) <= s.modes; @/
  void lemma_modes_inside(ref_series_shape s);
*/

#endif
