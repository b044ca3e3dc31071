/* Moving Fourier series along their axis. */
#ifndef SPEC_TRANSLATIONS_H
#define SPEC_TRANSLATIONS_H

#include "../ref/kernel_types.h"
#include "turns.h"
#include "values.h"

/*@ logic integer block_size(ref_series_shape s) = (2 * s.modes + 1) * s.inner;
    logic integer series_size(ref_series_shape s) = s.outer * block_size(s);
    predicate valid_series(ref_series_shape s) = s.outer >= 1 && s.inner >= 1 && series_size(s) <= INT_MAX;

    // Mode m is sin(2 pi |m| x) if m < 0, and otherwise cos(2 pi m x).
    logic integer mode_of(ref_series_shape s, integer j) = j % block_size(s) / s.inner - s.modes;

    // Entry j of the coefficients u, once they are moved by d. It mixes with the entry of the opposite mode.
    logic real turned(real t, real own, real opposite) = cos_turns(t) * own - sin_turns(t) * opposite;
    logic real translated(ref_series_shape s, ref_values u, real d, integer j) =
      \let m = mode_of(s, j); turned(m * d, u.at[j], u.at[j - 2 * m * s.inner]);
    predicate are_translated(ref_series_shape s, ref_values u, real d, ref_values v) =
      \forall integer j; 0 <= j < series_size(s) ==> v.at[j] == translated(s, u, d, j);

    // The series [o][..][i] at x, up to frequency n.
    logic integer place_of(ref_series_shape s, integer o, integer m, integer i) =
      o * block_size(s) + (s.modes + m) * s.inner + i;
    logic real harmonic(real cosine, real sine, real t) = cosine * cos_turns(t) + sine * sin_turns(t);
    logic real line_term(ref_series_shape s, ref_values u, integer o, integer i, real x, integer k) =
      harmonic(u.at[place_of(s, o, k, i)], u.at[place_of(s, o, -k, i)], k * x);
    logic real line_series(ref_series_shape s, ref_values u, integer o, integer i, real x, integer n) =
      n <= 0 ? u.at[place_of(s, o, 0, i)] : line_series(s, u, o, i, x, n - 1) + line_term(s, u, o, i, x, n);
*/

#endif
