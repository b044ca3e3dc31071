#include "moments.h"
#include "arithmetic.h"

/* WP loses track of nested initialisers, but not of a contract. */
/*@ terminates \true;
    assigns \nothing;
    ensures count: \result.count == count;
    ensures mean_x: \result.mean_x.re == mean_x.re && \result.mean_x.im == mean_x.im;
    ensures mean_y: \result.mean_y.re == mean_y.re && \result.mean_y.im == mean_y.im;
    ensures comoment: \result.comoment.re == comoment.re && \result.comoment.im == comoment.im; */
static ref_moments moments_of(double count, ref_complex mean_x, ref_complex mean_y, ref_complex comoment)
{
    return (ref_moments){count, mean_x, mean_y, comoment};
}

/*@ terminates \true;
    assigns \nothing;
    ensures value: \result.re == a.re + share * (b.re - a.re) && \result.im == a.im + share * (b.im - a.im); */
static ref_complex toward(ref_complex a, ref_complex b, double share)
{
    return (ref_complex){a.re + share * (b.re - a.re), a.im + share * (b.im - a.im)};
}

/*@ terminates \true;
    assigns \nothing;
    ensures re: \result.re == a.comoment.re + b.comoment.re + weight * inner_re(b.mean_x.re - a.mean_x.re,
      b.mean_x.im - a.mean_x.im, b.mean_y.re - a.mean_y.re, b.mean_y.im - a.mean_y.im);
    ensures im: \result.im == a.comoment.im + b.comoment.im + weight * inner_im(b.mean_x.re - a.mean_x.re,
      b.mean_x.im - a.mean_x.im, b.mean_y.re - a.mean_y.re, b.mean_y.im - a.mean_y.im); */
static ref_complex pooled_comoment(ref_moments a, ref_moments b, double weight)
{
    double dx_re = b.mean_x.re - a.mean_x.re, dx_im = b.mean_x.im - a.mean_x.im;
    double dy_re = b.mean_y.re - a.mean_y.re, dy_im = b.mean_y.im - a.mean_y.im;
    return (ref_complex){a.comoment.re + b.comoment.re + weight * (dx_re * dy_re + dx_im * dy_im),
                         a.comoment.im + b.comoment.im + weight * (dx_im * dy_re - dx_re * dy_im)};
}

/* The pairwise update of Chan, Golub and LeVeque. */
ref_moments ref_moments_merge(ref_moments a, ref_moments b)
{
    double count = a.count + b.count;
    double share = count > 0 ? divide(b.count, count) : 0;
    //@ assert share: share * count == b.count;
    return moments_of(count, toward(a.mean_x, b.mean_x, share), toward(a.mean_y, b.mean_y, share),
                      pooled_comoment(a, b, a.count * share));
}

/* Merging with a single sample is Welford's update. */
ref_moments ref_moments_add(ref_moments m, ref_complex x, ref_complex y)
{
    return ref_moments_merge(m, moments_of(1, x, y, (ref_complex){0, 0}));
}

ref_complex ref_moment(ref_moments m, bool centred)
{
    if (centred)
        return m.comoment;
    ref_complex x = m.mean_x, y = m.mean_y;
    return (ref_complex){m.comoment.re + m.count * (x.re * y.re + x.im * y.im),
                         m.comoment.im + m.count * (x.im * y.re - x.re * y.im)};
}
