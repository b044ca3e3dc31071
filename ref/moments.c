#include "moments.h"

/* The pairwise update of Chan, Golub and LeVeque. */
ref_moments ref_moments_merge(ref_moments a, ref_moments b)
{
    double count = a.count + b.count;
    double share = count > 0 ? b.count / count : 0;
    //@ assert share: share * count == b.count;
    double weight = a.count * share;
    ref_complex dx = {b.mean_x.re - a.mean_x.re, b.mean_x.im - a.mean_x.im};
    ref_complex dy = {b.mean_y.re - a.mean_y.re, b.mean_y.im - a.mean_y.im};
    return (ref_moments){
        .count = count,
        .mean_x = {a.mean_x.re + share * dx.re, a.mean_x.im + share * dx.im},
        .mean_y = {a.mean_y.re + share * dy.re, a.mean_y.im + share * dy.im},
        .comoment = {a.comoment.re + b.comoment.re + weight * (dx.re * dy.re + dx.im * dy.im),
                     a.comoment.im + b.comoment.im + weight * (dx.im * dy.re - dx.re * dy.im)},
    };
}

/* Merging with a single sample is Welford's update. */
ref_moments ref_moments_add(ref_moments m, ref_complex x, ref_complex y)
{
    return ref_moments_merge(m, (ref_moments){.count = 1, .mean_x = x, .mean_y = y, .comoment = {0, 0}});
}

ref_complex ref_moment(ref_moments m, bool centred)
{
    if (centred)
        return m.comoment;
    ref_complex x = m.mean_x, y = m.mean_y;
    return (ref_complex){m.comoment.re + m.count * (x.re * y.re + x.im * y.im),
                         m.comoment.im + m.count * (x.im * y.re - x.re * y.im)};
}
