/* Where a mode's entries lie, and that the translated coefficients are those of the translated function. */
#include "translations.h"
#include "division.h"
#include "translation_lemmas.h"
#include "turn_lemmas.h"

/*@ ghost
  size_t lemma_series_sizes(ref_series_shape s)
  {
      /@ assert width: 2 * s.modes + 1 <= block_size(s); @/
      /@ assert block: block_size(s) <= series_size(s); @/
      size_t width = 2 * s.modes + 1;
      /@ assert width: width == 2 * s.modes + 1; @/
      return width * s.inner;
  }

  void lemma_row_in_block(ref_series_shape s, size_t o, size_t row)
  {
      size_t block = lemma_series_sizes(s);
      lemma_row_inside((int)o, (int)s.outer, (int)block);
      lemma_row_inside((int)row, (int)(2 * s.modes + 1), (int)s.inner);
  }

  /@ requires entry: r >= 0 && width >= 1;
     terminates \true;
     assigns \nothing;
     ensures row: r / width == row <==> row * width <= r < row * width + width; @/
  static void lemma_in_row(int r, int row, int width)
  {
      /@ assert sign: r % width >= 0; @/
      lemma_divide(r, width);
  }

  /@ requires sizes: 1 <= s.inner <= block_size(s) == block && o >= 0;
     requires entry: o * block <= j < o * block + block;
     terminates \true;
     assigns \nothing;
     ensures mode: mode_of(s, j) == row - s.modes <==>
       row * s.inner <= j - o * block < row * s.inner + s.inner; @/
  static void lemma_mode_of_entry(ref_series_shape s, int block, int o, int row, int j)
  {
      int rest = j - o * block;
      lemma_place_of_entry(j, o, rest, block);
      lemma_in_row(rest, row, (int)s.inner);
  }

  void lemma_entries_of_mode(ref_series_shape s, size_t o, size_t row, size_t start, size_t first)
  {
      size_t block = lemma_series_sizes(s);
      lemma_row_in_block(s, o, row);
      /@ loop invariant range: start <= at <= start + block;
         loop invariant modes: \forall integer j; start <= j < at ==>
           (mode_of(s, j) == row - s.modes <==> first <= j < first + s.inner);
         loop assigns at;
         loop variant start + block - at; @/
      for (size_t at = start; at < start + block; at++)
          lemma_mode_of_entry(s, (int)block, (int)o, (int)row, (int)at);
  }

  void lemma_modes_inside(ref_series_shape s)
  {
      int block = (int)lemma_series_sizes(s), total = (int)s.outer * block;
      /@ loop invariant range: 0 <= at <= total;
         loop invariant inside: \forall integer j; 0 <= j < at ==> -s.modes <= mode_of(s, j) <= s.modes;
         loop assigns at;
         loop variant total - at; @/
      for (int at = 0; at < total; at++) {
          lemma_entry_inside(at, (int)s.outer, block);
          lemma_entry_inside(at % block, (int)(2 * s.modes + 1), (int)s.inner);
          /@ assert inside: -s.modes <= mode_of(s, at) <= s.modes; @/
      }
  }

  /@ requires turns: back == -turn && before == t + back;
     terminates \true;
     assigns \nothing;
     ensures moved: harmonic(turned(turn, cosine, sine), turned(back, sine, cosine), t) ==
                    harmonic(cosine, sine, before); @/
  static void lemma_turned_pair(double cosine, double sine, double turn, double back, double t, double before)
  {
      lemma_opposite_turn(turn, back);
      lemma_add_turns(t, back, before);
  }

  /@ requires entry: valid_series(s) && o < s.outer && -s.modes <= m <= s.modes && i < s.inner;
     requires moved: are_translated(s, u, d, v);
     terminates \true;
     assigns \nothing;
     ensures place: \result == place_of(s, o, m, i) && 0 <= \result < INT_MAX;
     ensures turned: v.at[\result] == turned(m * d, u.at[\result], u.at[place_of(s, o, -m, i)]); @/
  static size_t lemma_turned_entry(ref_series_shape s, ref_values u, double d, ref_values v, size_t o, int m, size_t i)
  {
      size_t block = lemma_series_sizes(s), row = (size_t)((int)s.modes + m);
      lemma_row_in_block(s, o, row);
      size_t j = o * block + row * s.inner + i;
      lemma_mode_of_entry(s, (int)block, (int)o, (int)row, (int)j);
      /@ assert mode: mode_of(s, j) == m; @/
      /@ assert moved: v.at[j] == translated(s, u, d, j); @/
      /@ assert opposite: j - 2 * m * s.inner == place_of(s, o, -m, i); @/
      return j;
  }

  /@ requires line: valid_series(s) && o < s.outer && 1 <= k <= s.modes && i < s.inner;
     requires moved: are_translated(s, u, d, v);
     terminates \true;
     assigns \nothing;
     ensures moved: line_term(s, v, o, i, x, k) == line_term(s, u, o, i, x - d, k); @/
  static void lemma_translated_term(ref_series_shape s, ref_values u, double d, ref_values v, size_t o, size_t i,
                                    double x, int k)
  {
      size_t cosine = lemma_turned_entry(s, u, d, v, o, k, i), sine = lemma_turned_entry(s, u, d, v, o, -k, i);
      /@ assert cosine: v.at[cosine] == turned(k * d, u.at[cosine], u.at[sine]); @/
      /@ assert sine: v.at[sine] == turned(-k * d, u.at[sine], u.at[cosine]); @/
      lemma_turned_pair(u.at[cosine], u.at[sine], k * d, -k * d, k * x, k * (x - d));
  }

  /@ requires line: valid_series(s) && o < s.outer && i < s.inner;
     requires moved: are_translated(s, u, d, v);
     terminates \true;
     assigns \nothing;
     ensures moved: line_series(s, v, o, i, x, s.modes) == line_series(s, u, o, i, x - d, s.modes); @/
  void theorem_translated_series(ref_series_shape s, ref_values u, double d, ref_values v, size_t o, size_t i, double x)
  {
      lemma_series_sizes(s);
      lemma_turned_entry(s, u, d, v, o, 0, i);
      lemma_no_turn(0);
      /@ assert constant: v.at[place_of(s, o, 0, i)] == u.at[place_of(s, o, 0, i)]; @/
      /@ loop invariant range: 0 <= k <= s.modes;
         loop invariant moved: line_series(s, v, o, i, x, k) == line_series(s, u, o, i, x - d, k);
         loop assigns k;
         loop variant s.modes - k; @/
      for (int k = 0; k < (int)s.modes; k++)
          lemma_translated_term(s, u, d, v, o, i, x, k + 1);
  }
*/
