#include "channels.h"

#include "moments.h"

size_t ref_entry(size_t row, size_t column, size_t rows, size_t columns)
{
    (void)rows;
    //@ assert row_fits: row * columns + columns <= rows * columns;
    return row * columns + column;
}

double ref_input_power(ref_channels c, ref_settings settings, size_t j)
{
    return ref_moment(c.gram[ref_entry(j, j, c.inputs, c.inputs)], settings.bias).re;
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
        ref_complex a = multiplier[ref_entry(o, k, c.outputs, c.inputs)];
        ref_complex g = ref_moment(c.gram[ref_entry(k, j, c.inputs, c.inputs)], settings.bias);
        re += a.re * g.re - a.im * g.im;
        im += a.re * g.im + a.im * g.re;
    }
    size_t entry = ref_entry(o, j, c.outputs, c.inputs);
    ref_complex cross = ref_moment(c.cross[entry], settings.bias);
    double pull = c.power[o].count * settings.ridge + price;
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
        size_t entry = ref_entry(o, k, c.outputs, c.inputs);
        ref_complex a = multiplier[entry], mean = c.cross[entry].mean_y;
        re += a.re * mean.re - a.im * mean.im;
        im += a.re * mean.im + a.im * mean.re;
    }
    return (ref_complex){c.power[o].mean_x.re - re, c.power[o].mean_x.im - im};
}
