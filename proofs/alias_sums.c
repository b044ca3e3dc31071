/* The coefficient's sums are linear in the field, so take one wave at a time, and each wave as its two halves. */
#include "alias_sums.h"
#include "grid_values.h"
#include "half_waves.h"
#include "series_lemmas.h"
#include "wave_lemmas.h"

/*@ // sum_{x < n} exp(-2 pi i <m,x>) times the series of the first k waves
    logic real projected_re{L}(ref_grid g, ref_frequency m, ref_frequency *l, ref_complex *z, integer k, integer n) =
      n <= 0 ? 0.0 : projected_re(g, m, l, z, k, n - 1) + times_cos(series(g, l, z, n - 1, k), phase(g, m, n - 1));
    logic real projected_im{L}(ref_grid g, ref_frequency m, ref_frequency *l, ref_complex *z, integer k, integer n) =
      n <= 0 ? 0.0 : projected_im(g, m, l, z, k, n - 1) - times_sin(series(g, l, z, n - 1, k), phase(g, m, n - 1));

    // The same for one wave, whose halves are own and mirrored away from m.
    logic real halves_re(ref_grid g, ref_frequency own, ref_frequency mirrored, real re, real im, integer n) =
      half_sum_re(g, own, re, im, n) + half_sum_re(g, mirrored, re, -im, n);
    logic real halves_im(ref_grid g, ref_frequency own, ref_frequency mirrored, real re, real im, integer n) =
      half_sum_im(g, own, re, im, n) + half_sum_im(g, mirrored, re, -im, n);
*/

/*@ ghost
  /@ requires point: x >= 0;
     terminates \true;
     assigns \nothing;
     ensures re: projected_re(g, m, l, z, k, x + 1) ==
       projected_re(g, m, l, z, k, x) + times_cos(series(g, l, z, x, k), phase(g, m, x));
     ensures im: projected_im(g, m, l, z, k, x + 1) ==
       projected_im(g, m, l, z, k, x) - times_sin(series(g, l, z, x, k), phase(g, m, x)); @/
  static void lemma_next_projected(ref_grid g, ref_frequency m, const ref_frequency *l, const ref_complex *z, int k,
                                   int x) {}

  /@ requires gaps: valid_grid(g) && is_half_gap(g, own, m, l, 1) && is_half_gap(g, mirrored, m, l, -1) && x >= 0;
     terminates \true;
     assigns \nothing;
     ensures re: halves_re(g, own, mirrored, re, im, x + 1) == halves_re(g, own, mirrored, re, im, x) +
       times_cos(times_re(re, im, cos_turns(phase(g, l, x)), sin_turns(phase(g, l, x))), phase(g, m, x));
     ensures im: halves_im(g, own, mirrored, re, im, x + 1) == halves_im(g, own, mirrored, re, im, x) -
       times_sin(times_re(re, im, cos_turns(phase(g, l, x)), sin_turns(phase(g, l, x))), phase(g, m, x)); @/
  static void lemma_next_halves(ref_grid g, ref_frequency m, ref_frequency l, ref_frequency own,
                                ref_frequency mirrored, double re, double im, int x)
  {
      lemma_next_of_gap(g, own, m, l, 1, x);
      lemma_next_of_gap(g, mirrored, m, l, -1, x);
  }

  /@ requires wave: valid_grid(g) && 0 <= k < INT_MAX && \valid_read(l + k) && \valid_read(z + k) && size >= 0;
     requires gaps: is_half_gap(g, own, m, l[k], 1) && is_half_gap(g, mirrored, m, l[k], -1);
     terminates \true;
     assigns \nothing;
     ensures re: projected_re(g, m, l, z, k + 1, size) ==
       projected_re(g, m, l, z, k, size) + halves_re(g, own, mirrored, z[k].re, z[k].im, size);
     ensures im: projected_im(g, m, l, z, k + 1, size) ==
       projected_im(g, m, l, z, k, size) + halves_im(g, own, mirrored, z[k].re, z[k].im, size); @/
  static void lemma_wave_as_halves(ref_grid g, ref_frequency m, const ref_frequency *l, const ref_complex *z, int k,
                                   ref_frequency own, ref_frequency mirrored, int size)
  {
      lemma_no_points(g, own, g.axes, 0);
      lemma_no_points(g, mirrored, g.axes, 0);
      /@ assert no_halves: halves_re(g, own, mirrored, z[k].re, z[k].im, 0) == 0 &&
           halves_im(g, own, mirrored, z[k].re, z[k].im, 0) == 0; @/
      /@ loop invariant range: 0 <= x <= size;
         loop invariant re: projected_re(g, m, l, z, k + 1, x) ==
           projected_re(g, m, l, z, k, x) + halves_re(g, own, mirrored, z[k].re, z[k].im, x);
         loop invariant im: projected_im(g, m, l, z, k + 1, x) ==
           projected_im(g, m, l, z, k, x) + halves_im(g, own, mirrored, z[k].re, z[k].im, x);
         loop assigns x;
         loop variant size - x; @/
      for (int x = 0; x < size; x++) {
          lemma_next_halves(g, m, l[k], own, mirrored, z[k].re, z[k].im, x);
          lemma_next_of_series(g, l, z, x, k);
          lemma_next_projected(g, m, l, z, k, x);
          lemma_next_projected(g, m, l, z, k + 1, x);
      }
  }

  /@ requires grid: valid_grid(g) && size == points(g) >= 1;
     requires wave: 0 <= k < INT_MAX;
     requires ints: gaps_fit(g, m, l[k]);
     requires readable: \valid_read(l + k) && \valid_read(z + k);
     requires re: projected_re(g, m, l, z, k, size) == size * aliases_re(g, m, l, z, k);
     requires im: projected_im(g, m, l, z, k, size) == size * aliases_im(g, m, l, z, k);
     terminates \true;
     assigns \nothing;
     ensures re: projected_re(g, m, l, z, k + 1, size) == size * aliases_re(g, m, l, z, k + 1);
     ensures im: projected_im(g, m, l, z, k + 1, size) == size * aliases_im(g, m, l, z, k + 1); @/
  static void lemma_next_wave(ref_grid g, ref_frequency m, const ref_frequency *l, const ref_complex *z, int k,
                              int size)
  {
      /@ assert next_re: aliases_re(g, m, l, z, k + 1) == aliases_re(g, m, l, z, k) +
           alias_re(g, m, 1, l[k], z[k].re, z[k].im) + alias_re(g, m, -1, l[k], z[k].re, -z[k].im); @/
      /@ assert next_im: aliases_im(g, m, l, z, k + 1) == aliases_im(g, m, l, z, k) +
           alias_im(g, m, 1, l[k], z[k].re, z[k].im) + alias_im(g, m, -1, l[k], z[k].re, -z[k].im); @/
      ref_frequency own = gap_value(g, m, l[k], 1), mirrored = gap_value(g, m, l[k], -1);
      lemma_wave_as_halves(g, m, l, z, k, own, mirrored, size);
      lemma_half_sum(g, own, m, l[k], 1, z[k].re, z[k].im, size);
      lemma_half_sum(g, mirrored, m, l[k], -1, z[k].re, -z[k].im, size);
  }

  /@ requires field: size >= 0 && \forall integer x; 0 <= x < size ==> u[x] == series(g, l, z, x, n);
     terminates \true;
     assigns \nothing;
     ensures none: projected_re(g, m, l, z, 0, size) == 0 && projected_im(g, m, l, z, 0, size) == 0;
     ensures re: projected_re(g, m, l, z, n, size) == against_cos(g, m, u, size);
     ensures im: projected_im(g, m, l, z, n, size) == -against_sin(g, m, u, size); @/
  static void lemma_no_and_all_waves(ref_grid g, ref_frequency m, const ref_frequency *l, const ref_complex *z,
                                     const double *u, int n, int size)
  {
      /@ loop invariant range: 0 <= x <= size;
         loop invariant none: projected_re(g, m, l, z, 0, x) == 0 && projected_im(g, m, l, z, 0, x) == 0;
         loop invariant re: projected_re(g, m, l, z, n, x) == against_cos(g, m, u, x);
         loop invariant im: projected_im(g, m, l, z, n, x) == -against_sin(g, m, u, x);
         loop assigns x;
         loop variant size - x; @/
      for (int x = 0; x < size; x++) {
          /@ assert empty: series(g, l, z, x, 0) == 0; @/
          /@ assert sample: u[x] == series(g, l, z, x, n); @/
          lemma_next_value(g, m, u, x);
          lemma_next_projected(g, m, l, z, 0, x);
          lemma_next_projected(g, m, l, z, n, x);
      }
  }

  void theorem_alias_sum(ref_grid g, ref_frequency m, const ref_frequency *l, const ref_complex *z, const double *u,
                         int n)
  {
      int size = points_value(g, g.axes);
      lemma_no_and_all_waves(g, m, l, z, u, n, size);
      /@ assert none: aliases_re(g, m, l, z, 0) == 0 && aliases_im(g, m, l, z, 0) == 0; @/
      /@ loop invariant range: 0 <= k <= n;
         loop invariant re: projected_re(g, m, l, z, k, size) == size * aliases_re(g, m, l, z, k);
         loop invariant im: projected_im(g, m, l, z, k, size) == size * aliases_im(g, m, l, z, k);
         loop assigns k;
         loop variant n - k; @/
      for (int k = 0; k < n; k++)
          lemma_next_wave(g, m, l, z, k, size);
      /@ assert points: (real)size >= 1; @/
      /@ assert re: against_cos(g, m, u, size) / size == aliases_re(g, m, l, z, n); @/
      /@ assert im: against_sin(g, m, u, size) / size == -aliases_im(g, m, l, z, n); @/
  }
*/
