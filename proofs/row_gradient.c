#include "estimator_types.h"

#include "row_lemmas.h"

/*@ // What holds after k inputs. With a bias the statistics are centred, which leaves out the errors' sum
    // times the mean of input j.
    predicate drift_so_far{L}(ref_channels c, ref_settings s, matrix_fit f, mode_samples d, integer o, integer k) =
      s.bias != 0 ==>
        drift_re(c, f, d, o, k, d.count) ==
          d.count * (f.bias[o].re - mean_x_re(c.power[o]) + by_mean_re(c, f.multiplier, o, k)) &&
        drift_im(c, f, d, o, k, d.count) ==
          d.count * (f.bias[o].im - mean_x_im(c.power[o]) + by_mean_im(c, f.multiplier, o, k));

    logic real centre_re(ref_moments m, ref_settings s) = s.bias != 0 ? m.mean_y.re : 0.0;
    logic real centre_im(ref_moments m, ref_settings s) = s.bias != 0 ? m.mean_y.im : 0.0;

    predicate tilt_so_far{L}(ref_channels c, ref_settings s, matrix_fit f, mode_samples d, integer o, integer j,
                             integer k) =
      \let cross = c.cross[cell(c, o, j)];
      \let re = drift_re(c, f, d, o, k, d.count); \let im = drift_im(c, f, d, o, k, d.count);
      tilt_re(c, f, d, o, j, k, d.count) == by_gram_re(c, s, f.multiplier, o, j, k) - moment_re(cross, s.bias) +
        inner_re(re, im, centre_re(cross, s), centre_im(cross, s)) &&
      tilt_im(c, f, d, o, j, k, d.count) == by_gram_im(c, s, f.multiplier, o, j, k) - moment_im(cross, s.bias) +
        inner_im(re, im, centre_re(cross, s), centre_im(cross, s));

    // The sum of x conj(y) is the co-moment in m, plus what centring y on the mean in `other` took from it.
    predicate recentres{L}(ref_moments m, ref_moments other, ref_settings s, ref_complex *x, ref_complex *y,
                           integer n) =
      products_re(x, y, n) == moment_re(m, s.bias) +
        inner_re(total_re(x, n), total_im(x, n), centre_re(other, s), centre_im(other, s)) &&
      products_im(x, y, n) == moment_im(m, s.bias) +
        inner_im(total_re(x, n), total_im(x, n), centre_re(other, s), centre_im(other, s));

    predicate summaries_of{L}(ref_channels c, ref_settings s, mode_samples d, integer o, integer j, integer k) =
      (real)d.count >= 1 && summarises(c.gram[cell(c, k, j)], d.v[k], d.v[j], d.count, s.bias) &&
      summarises(c.cross[cell(c, o, j)], d.w[o], d.v[j], d.count, s.bias) &&
      summarises(c.cross[cell(c, o, k)], d.w[o], d.v[k], d.count, s.bias) &&
      summarises(c.power[o], d.w[o], d.w[o], d.count, s.bias);
*/

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures recentres: \forall ref_moments m, other, ref_settings s, ref_complex *x, *y, *z, integer n;
       (real)n >= 1 && summarises(m, x, y, n, s.bias) && summarises(other, z, y, n, s.bias) ==>
       recentres(m, other, s, x, y, n); @/
  void lemma_summaries(void) {}

  /@ requires places: d.count >= 1 && o < c.outputs && j < c.inputs && k < c.inputs;
     requires samples: channels_summarise(c, s, d);
     terminates \true;
     assigns \nothing;
     ensures summaries: summaries_of(c, s, d, o, j, k); @/
  void lemma_pick(ref_channels c, ref_settings s, mode_samples d, size_t o, size_t j, size_t k) {}

  /@ terminates \true;
     assigns \nothing;
     ensures first: by_gram_re(c, s, a, o, j, 0) == 0 && by_gram_im(c, s, a, o, j, 0) == 0;
     ensures gram: \let re = a[cell(c, o, k)].re; \let im = a[cell(c, o, k)].im; \let g = c.gram[cell(c, k, j)];
       by_gram_re(c, s, a, o, j, k + 1) ==
         by_gram_re(c, s, a, o, j, k) + times_re(re, im, moment_re(g, s.bias), moment_im(g, s.bias)) &&
       by_gram_im(c, s, a, o, j, k + 1) ==
         by_gram_im(c, s, a, o, j, k) + times_im(re, im, moment_re(g, s.bias), moment_im(g, s.bias)); @/
  void lemma_unfold_by_gram(ref_channels c, ref_settings s, ref_complex *a, size_t o, size_t j, size_t k) {}

  /@ terminates \true;
     assigns \nothing;
     ensures first: by_mean_re(c, a, o, 0) == 0 && by_mean_im(c, a, o, 0) == 0;
     ensures mean: \let re = a[cell(c, o, k)].re; \let im = a[cell(c, o, k)].im; \let m = c.cross[cell(c, o, k)];
       by_mean_re(c, a, o, k + 1) == by_mean_re(c, a, o, k) + times_re(re, im, mean_y_re(m), mean_y_im(m)) &&
       by_mean_im(c, a, o, k + 1) == by_mean_im(c, a, o, k) + times_im(re, im, mean_y_re(m), mean_y_im(m)); @/
  void lemma_unfold_by_mean(ref_channels c, ref_complex *a, size_t o, size_t k) {}

  /@ requires summaries: summaries_of(c, s, d, o, j, k);
     terminates \true;
     assigns \nothing;
     ensures gram: recentres(c.gram[cell(c, k, j)], c.cross[cell(c, o, j)], s, d.v[k], d.v[j], d.count);
     ensures mean: s.bias != 0 ==> total_re(d.v[k], d.count) == d.count * mean_y_re(c.cross[cell(c, o, k)]) &&
                                   total_im(d.v[k], d.count) == d.count * mean_y_im(c.cross[cell(c, o, k)]); @/
  void lemma_recentre(ref_channels c, ref_settings s, mode_samples d, size_t o, size_t j, size_t k)
  {
      lemma_summaries();
  }

  /@ requires sums: summaries_of(c, s, d, o, j, j) && first_sums(c, f, d, o, j, d.count);
     requires bias: s.bias != 0 || (f.bias[o].re == 0 && f.bias[o].im == 0);
     terminates \true;
     assigns \nothing;
     ensures drift: drift_so_far(c, s, f, d, o, 0);
     ensures tilt: tilt_so_far(c, s, f, d, o, j, 0); @/
  void lemma_no_inputs(ref_channels c, ref_settings s, matrix_fit f, mode_samples d, size_t o, size_t j)
  {
      lemma_summaries();
      /@ assert cross: recentres(c.cross[cell(c, o, j)], c.cross[cell(c, o, j)], s, d.w[o], d.v[j], d.count); @/
      /@ assert bias: \let m = c.cross[cell(c, o, j)]; \let b = f.bias + o;
           inner_re(b->re, b->im, total_re(d.v[j], d.count), total_im(d.v[j], d.count)) ==
             d.count * inner_re(b->re, b->im, centre_re(m, s), centre_im(m, s)) &&
           inner_im(b->re, b->im, total_re(d.v[j], d.count), total_im(d.v[j], d.count)) ==
             d.count * inner_im(b->re, b->im, centre_re(m, s), centre_im(m, s)); @/
      lemma_unfold_by_gram(c, s, f.multiplier, o, j, 0);
      lemma_unfold_by_mean(c, f.multiplier, o, 0);
  }

  /@ requires sums: next_drift(c, f, d, o, k, d.count);
     requires mean: s.bias != 0 ==> total_re(d.v[k], d.count) == d.count * mean_y_re(c.cross[cell(c, o, k)]) &&
                                    total_im(d.v[k], d.count) == d.count * mean_y_im(c.cross[cell(c, o, k)]);
     requires so_far: drift_so_far(c, s, f, d, o, k);
     terminates \true;
     assigns \nothing;
     ensures further: drift_so_far(c, s, f, d, o, k + 1); @/
  void lemma_next_drift(ref_channels c, ref_settings s, matrix_fit f, mode_samples d, size_t o, size_t k)
  {
      lemma_unfold_by_mean(c, f.multiplier, o, k);
  }

  /@ requires sums: next_sums(c, f, d, o, j, k, d.count);
     requires gram: recentres(c.gram[cell(c, k, j)], c.cross[cell(c, o, j)], s, d.v[k], d.v[j], d.count);
     requires so_far: tilt_so_far(c, s, f, d, o, j, k);
     terminates \true;
     assigns \nothing;
     ensures further: tilt_so_far(c, s, f, d, o, j, k + 1); @/
  void lemma_next_tilt(ref_channels c, ref_settings s, matrix_fit f, mode_samples d, size_t o, size_t j, size_t k)
  {
      lemma_distributes();
      /@ assert law: \let gram = c.gram[cell(c, k, j)]; \let cross = c.cross[cell(c, o, j)];
           distributes(f.multiplier[cell(c, o, k)].re, f.multiplier[cell(c, o, k)].im,
                       drift_re(c, f, d, o, k, d.count), drift_im(c, f, d, o, k, d.count),
                       total_re(d.v[k], d.count), total_im(d.v[k], d.count), centre_re(cross, s),
                       centre_im(cross, s), moment_re(gram, s.bias), moment_im(gram, s.bias)); @/
      lemma_unfold_by_gram(c, s, f.multiplier, o, j, k);
  }

  /@ requires bias: right_bias(c, s, f.multiplier, f.bias, o);
     requires so_far: drift_so_far(c, s, f, d, o, c.inputs) && tilt_so_far(c, s, f, d, o, j, c.inputs);
     terminates \true;
     assigns \nothing;
     ensures drift: s.bias != 0 ==>
       drift_re(c, f, d, o, c.inputs, d.count) == 0 && drift_im(c, f, d, o, c.inputs, d.count) == 0; @/
  void lemma_all_inputs(ref_channels c, ref_settings s, matrix_fit f, mode_samples d, size_t o, size_t j) {}

  void lemma_row_gradient(ref_channels c, ref_settings s, matrix_fit f, mode_samples d, size_t o, size_t j)
  {
      lemma_pick(c, s, d, o, j, j);
      lemma_first_sums(c, f, d, o, j);
      lemma_no_inputs(c, s, f, d, o, j);
      /@ loop invariant range: 0 <= k <= c.inputs;
         loop invariant drift: drift_so_far(c, s, f, d, o, k);
         loop invariant tilt: tilt_so_far(c, s, f, d, o, j, k);
         loop assigns k;
         loop variant c.inputs - k; @/
      for (size_t k = 0; k < c.inputs; k++) {
          lemma_pick(c, s, d, o, j, k);
          lemma_recentre(c, s, d, o, j, k);
          lemma_next_sums(c, f, d, o, j, k);
          lemma_next_drift(c, s, f, d, o, k);
          lemma_next_tilt(c, s, f, d, o, j, k);
      }
      lemma_all_inputs(c, s, f, d, o, j);
  }
*/
