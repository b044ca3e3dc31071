#include "multiplier.h"
#include "append.h"
#include "division.h"

void ref_apply_multiplier(const ref_complex *multiplier, const ref_complex *bias, int q, int p,
                          const ref_complex *input, ref_complex *output)
{
    /*@ loop invariant range: 0 <= o <= q;
        loop invariant re: \forall integer r; 0 <= r < o ==>
          output[r].re == \at(row_times_re(multiplier + r * p, input, p) + bias[r].re, Pre);
        loop invariant im: \forall integer r; 0 <= r < o ==>
          output[r].im == \at(row_times_im(multiplier + r * p, input, p) + bias[r].im, Pre);
        loop assigns o, output[0 .. q - 1];
        loop variant q - o; */
    for (int o = 0; o < q; o++) {
        //@ ghost lemma_row_inside(o, q, p);
        int start = o * p;
        const ref_complex *row = multiplier + start;
        double re = 0, im = 0;
        /*@ loop invariant range: 0 <= j <= p;
            loop invariant re: re == row_times_re{Pre}(row, input, j);
            loop invariant im: im == row_times_im{Pre}(row, input, j);
            loop assigns j, re, im;
            loop variant p - j; */
        for (int j = 0; j < p; j++) {
            double a = row[j].re, b = row[j].im, c = input[j].re, d = input[j].im;
            //@ assert entry: \let z = row + j; a == \at(z->re, Pre) && b == \at(z->im, Pre);
            //@ assert input: \let z = input + j; c == \at(z->re, Pre) && d == \at(z->im, Pre);
            double term_re = a * c - b * d, term_im = a * d + b * c;
            //@ assert term: term_re == times_re(a, b, c, d) && term_im == times_im(a, b, c, d);
            re += term_re;
            im += term_im;
        }
        //@ assert bias: \let z = bias + o; z->re == \at(z->re, Pre) && z->im == \at(z->im, Pre);
        ref_append(output, o, re + bias[o].re, im + bias[o].im);
    }
}
