#include "channels.h"

#include "moments.h"

size_t ref_cell(ref_channels c, size_t rows, size_t row, size_t column)
{
    (void)rows;
    //@ assert row_fits: row * c.inputs + c.inputs <= rows * c.inputs;
    return row * c.inputs + column;
}

double ref_input_power(ref_channels c, ref_settings settings, size_t j)
{
    return ref_moment(c.gram[ref_cell(c, c.inputs, j, j)], settings.bias).re;
}

ref_complex ref_gradient(ref_channels c, ref_settings settings, const ref_complex *multiplier, double price,
                         size_t o, size_t j)
{
    double re = 0, im = 0;
    /*@ loop invariant range: 0 <= k <= c.inputs;
        loop invariant re: re == by_gram_re(c, settings, multiplier, o, j, k);
        loop invariant im: im == by_gram_im(c, settings, multiplier, o, j, k);
        loop assigns k, re, im;
        loop variant c.inputs - k; */
    for (size_t k = 0; k < c.inputs; k++) {
        const ref_complex *a = &multiplier[ref_cell(c, c.outputs, o, k)];
        ref_complex g = ref_moment(c.gram[ref_cell(c, c.inputs, k, j)], settings.bias);
        /*@ assert next_re: by_gram_re(c, settings, multiplier, o, j, k + 1) ==
              by_gram_re(c, settings, multiplier, o, j, k) + times_re(a->re, a->im, g.re, g.im); */
        /*@ assert next_im: by_gram_im(c, settings, multiplier, o, j, k + 1) ==
              by_gram_im(c, settings, multiplier, o, j, k) + times_im(a->re, a->im, g.re, g.im); */
        re += a->re * g.re - a->im * g.im;
        im += a->re * g.im + a->im * g.re;
    }
    size_t entry = ref_cell(c, c.outputs, o, j);
    ref_complex cross = ref_moment(c.cross[entry], settings.bias);
    ref_moments output = c.power[o];
    double pull = output.count * settings.ridge + price;
    return (ref_complex){re - cross.re + pull * multiplier[entry].re,
                         im - cross.im + pull * multiplier[entry].im};
}

ref_complex ref_row_bias(ref_channels c, ref_settings settings, const ref_complex *multiplier, size_t o)
{
    if (!settings.bias)
        return (ref_complex){0, 0};
    double re = 0, im = 0;
    /*@ loop invariant range: 0 <= k <= c.inputs;
        loop invariant re: re == by_mean_re(c, multiplier, o, k);
        loop invariant im: im == by_mean_im(c, multiplier, o, k);
        loop assigns k, re, im;
        loop variant c.inputs - k; */
    for (size_t k = 0; k < c.inputs; k++) {
        size_t entry = ref_cell(c, c.outputs, o, k);
        const ref_complex *a = &multiplier[entry];
        ref_moments cross = c.cross[entry];
        /*@ assert next_re: by_mean_re(c, multiplier, o, k + 1) ==
              by_mean_re(c, multiplier, o, k) + times_re(a->re, a->im, mean_y_re(cross), mean_y_im(cross)); */
        /*@ assert next_im: by_mean_im(c, multiplier, o, k + 1) ==
              by_mean_im(c, multiplier, o, k) + times_im(a->re, a->im, mean_y_re(cross), mean_y_im(cross)); */
        re += a->re * cross.mean_y.re - a->im * cross.mean_y.im;
        im += a->re * cross.mean_y.im + a->im * cross.mean_y.re;
    }
    ref_moments output = c.power[o];
    return (ref_complex){output.mean_x.re - re, output.mean_x.im - im};
}
