/* Both sides have the same terms, so each sum takes one induction. */
#include "several_channels.h"
#include "batch_lemmas.h"
#include "division.h"
#include "prediction_lemmas.h"
#include "sample_lemmas.h"

/*@ ghost
  /@ requires arrays: n >= 0 && lists_channel(v, p, d, k, x, n) && lists_channel(w, p, d, k, y, n);
     requires sums: \valid_read(p.modes + k) && sums_up(sums, p, d, p.modes[k], x, y, n);
     terminates \true;
     assigns \nothing;
     ensures summary: summarises(sums, v, w, n, centred); @/
  static void lemma_same_summary(ref_moments sums, ref_problem p, ref_samples d, int k, int x, int y,
                                 const ref_complex *v, const ref_complex *w, int n, bool centred)
  {
      ref_frequency m = p.modes[k];
      lemma_no_samples(v, w);
      lemma_no_fields(p, d, m, x, y);
      /@ loop invariant range: 0 <= i <= n;
         loop invariant x: total_re(v, i) == sum_re(p, d, m, x, i) && total_im(v, i) == sum_im(p, d, m, x, i);
         loop invariant y: total_re(w, i) == sum_re(p, d, m, y, i) && total_im(w, i) == sum_im(p, d, m, y, i);
         loop invariant products: products_re(v, w, i) == pair_re(p, d, m, x, y, i) &&
                                  products_im(v, w, i) == pair_im(p, d, m, x, y, i);
         loop assigns i;
         loop variant n - i; @/
      for (int i = 0; i < n; i++) {
          /@ assert v: v[i].re == sample_re(p, d, m, x, i) && v[i].im == sample_im(p, d, m, x, i); @/
          /@ assert w: w[i].re == sample_re(p, d, m, y, i) && w[i].im == sample_im(p, d, m, y, i); @/
          lemma_next_sample(v, w, i);
          lemma_next_field(p, d, m, x, y, i);
      }
  }

  /@ requires statistics: 0 <= k < p.mode_count && room_for_statistics(s, p) && gathered(s, p, d, n);
     requires pair: 0 <= pair < pair_count(p) && pair_x(p, pair) == x && pair_y(p, pair) == y;
     requires place: at == s.pairs + (k * pair_count(p) + pair);
     requires arrays: n >= 0 && \valid_read(p.modes + k) && lists_channel(v, p, d, k, x, n) &&
       lists_channel(w, p, d, k, y, n);
     terminates \true;
     assigns \nothing;
     ensures summary: summarises(*at, v, w, n, centred); @/
  static void lemma_pair_summary(ref_problem p, ref_samples d, ref_statistics s, int k, int pair, int x, int y,
                                 const ref_moments *at, const ref_complex *v, const ref_complex *w, int n, bool centred)
  {
      int width = pair_count_value(p);
      lemma_row_inside(k, p.mode_count, width);
      /@ assert inside: k * width + pair < entry_count(p); @/
      int e = k * width + pair;
      lemma_place_of_entry(e, k, pair, width);
      /@ assert entry: entry_sums(s.pairs[e], p, d, e, n); @/
      lemma_same_summary(s.pairs[e], p, d, k, x, y, v, w, n, centred);
  }

  /@ requires pair: valid_pairs(p) && 0 <= x < channel_count(p) && 0 <= j < p.input.channels;
     terminates \true;
     assigns \nothing;
     ensures value: \result == x * p.input.channels + j;
     ensures pair: 0 <= \result < pair_count(p) && pair_x(p, \result) == x && pair_y(p, \result) == j; @/
  static int pair_with_input(ref_problem p, int x, int j)
  {
      lemma_row_inside(x, p.input.channels + p.output.channels, p.input.channels);
      /@ assert inside: x * p.input.channels + j < input_pairs(p) < pair_count(p); @/
      lemma_place_of_entry(x * p.input.channels + j, x, j, p.input.channels);
      return x * p.input.channels + j;
  }

  /@ requires samples: lists_mode(t, c, p, d, k) && 0 <= x < channel_count(p) && 0 <= j < c.inputs;
     requires statistics: room_for_statistics(s, p) && gathered(s, p, d, t.count) && views_mode(c, s, p, k);
     terminates \true;
     assigns \nothing;
     ensures gram: x < c.inputs ==> summarises(c.gram[cell(c, x, j)], t.v[x], t.v[j], t.count, centred);
     ensures cross: x >= c.inputs ==>
       summarises(c.cross[cell(c, x - c.inputs, j)], t.w[x - c.inputs], t.v[j], t.count, centred); @/
  static void lemma_with_input(ref_problem p, ref_samples d, ref_statistics s, int k, ref_channels c, mode_samples t,
                               int x, int j, bool centred)
  {
      int pair = pair_with_input(p, x, j), inputs = p.input.channels;
      const ref_complex *of_x = x < inputs ? t.v[x] : t.w[x - inputs];
      /@ assert gram: cell(c, x, j) == pair; @/
      /@ assert cross: c.cross + cell(c, x - c.inputs, j) == c.gram + pair; @/
      lemma_pair_summary(p, d, s, k, pair, x, j, c.gram + pair, of_x, t.v[j], (int)t.count, centred);
  }

  /@ requires samples: lists_mode(t, c, p, d, k) && 0 <= o < c.outputs;
     requires statistics: room_for_statistics(s, p) && gathered(s, p, d, t.count) && views_mode(c, s, p, k);
     terminates \true;
     assigns \nothing;
     ensures power: summarises(c.power[o], t.w[o], t.w[o], t.count, centred); @/
  static void lemma_with_itself(ref_problem p, ref_samples d, ref_statistics s, int k, ref_channels c, mode_samples t,
                                int o, bool centred)
  {
      int pair = pair_count_value(p) - p.output.channels + o, x = p.input.channels + o;
      lemma_pair_summary(p, d, s, k, pair, x, x, c.power + o, t.w[o], t.w[o], (int)t.count, centred);
  }

  void theorem_gathered_channels(ref_problem p, ref_samples d, ref_statistics s, int k, ref_channels c,
                                 ref_settings settings, mode_samples t)
  {
      int inputs = p.input.channels;
      /@ assert sizes: inputs == c.inputs >= 1 && p.output.channels == c.outputs >= 1 && channel_count(p) <= INT_MAX; @/
      /@ loop invariant range: 0 <= j <= inputs;
         loop invariant gram: \forall integer x, y; 0 <= x < inputs && 0 <= y < j ==>
           summarises(c.gram[cell(c, x, y)], t.v[x], t.v[y], t.count, settings.bias);
         loop invariant cross: \forall integer o, y; 0 <= o < c.outputs && 0 <= y < j ==>
           summarises(c.cross[cell(c, o, y)], t.w[o], t.v[y], t.count, settings.bias);
         loop assigns j;
         loop variant inputs - j; @/
      for (int j = 0; j < inputs; j++) {
          /@ loop invariant range: 0 <= x <= inputs;
             loop invariant column: \forall integer i; 0 <= i < x ==>
               summarises(c.gram[cell(c, i, j)], t.v[i], t.v[j], t.count, settings.bias);
             loop assigns x;
             loop variant inputs - x; @/
          for (int x = 0; x < inputs; x++)
              lemma_with_input(p, d, s, k, c, t, x, j, settings.bias);
          /@ loop invariant range: 0 <= o <= c.outputs;
             loop invariant column: \forall integer i; 0 <= i < o ==>
               summarises(c.cross[cell(c, i, j)], t.w[i], t.v[j], t.count, settings.bias);
             loop assigns o;
             loop variant c.outputs - o; @/
          for (int o = 0; o < p.output.channels; o++)
              lemma_with_input(p, d, s, k, c, t, inputs + o, j, settings.bias);
      }
      /@ loop invariant range: 0 <= o <= c.outputs;
         loop invariant power: \forall integer i; 0 <= i < o ==>
           summarises(c.power[i], t.w[i], t.w[i], t.count, settings.bias);
         loop assigns o;
         loop variant c.outputs - o; @/
      for (int o = 0; o < p.output.channels; o++)
          lemma_with_itself(p, d, s, k, c, t, o, settings.bias);
  }

  /@ requires samples: lists_mode(t, c, p, d, k) && 0 <= i < t.count;
     requires row: is_row_of(m, c, p, f, k, o) && 0 <= o < c.outputs;
     terminates \true;
     assigns \nothing;
     ensures re: miss_re(c, m, t, o, i, c.inputs) ==
       mapped_re(p, f, d, i, o, k) - sample_re(p, d, p.modes[k], p.input.channels + o, i);
     ensures im: miss_im(c, m, t, o, i, c.inputs) ==
       mapped_im(p, f, d, i, o, k) - sample_im(p, d, p.modes[k], p.input.channels + o, i); @/
  static void lemma_same_miss(ref_problem p, ref_model f, ref_samples d, int k, int o, ref_channels c, matrix_fit m,
                              mode_samples t, int i)
  {
      /@ assert sizes: p.input.channels == c.inputs >= 1; @/
      /@ assert output: t.w[o][i].re == sample_re(p, d, p.modes[k], p.input.channels + o, i) &&
                        t.w[o][i].im == sample_im(p, d, p.modes[k], p.input.channels + o, i); @/
      /@ loop invariant range: 0 <= j <= p.input.channels;
         loop invariant re: miss_re(c, m, t, o, i, j) == row_re(p, f, d, i, o, k, j) + m.bias[o].re - t.w[o][i].re;
         loop invariant im: miss_im(c, m, t, o, i, j) == row_im(p, f, d, i, o, k, j) + m.bias[o].im - t.w[o][i].im;
         loop assigns j;
         loop variant p.input.channels - j; @/
      for (int j = 0; j < p.input.channels; j++) {
          /@ assert input: t.v[j][i].re == sample_re(p, d, p.modes[k], j, i) &&
                           t.v[j][i].im == sample_im(p, d, p.modes[k], j, i); @/
          /@ assert factor: m.multiplier[cell(c, o, j)].re == factor_of(p, f, k, o, j).re &&
                            m.multiplier[cell(c, o, j)].im == factor_of(p, f, k, o, j).im; @/
          lemma_next_input(p, f, d, i, o, k, j);
      }
  }

  void theorem_row_errors(ref_problem p, ref_model f, ref_samples d, int k, int o, ref_channels c, matrix_fit m,
                          mode_samples t)
  {
      /@ assert count: 1 <= t.count <= INT_MAX; @/
      /@ loop invariant range: 0 <= i <= t.count;
         loop invariant same: row_errors(c, m, t, o, i) == mode_errors(p, f, d, o, k, i);
         loop assigns i;
         loop variant t.count - i; @/
      for (int i = 0; i < t.count; i++)
          lemma_same_miss(p, f, d, k, o, c, m, t, i);
  }
*/
