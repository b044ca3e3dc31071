/* The gradient of the loss, and the best bias, for one mode with several channels. */
#ifndef REF_CHANNELS_H
#define REF_CHANNELS_H

#include "estimator_types.h"
#include "optimality.h"

/* Where an entry lies in a matrix with this many rows and a column for each input. */
/*@ requires inside: row < rows && column < c.inputs && rows * c.inputs <= SIZE_MAX;
    terminates \true;
    assigns \nothing;
    ensures value: \result == cell(c, row, column);
    ensures inside: \result < rows * c.inputs; */
size_t ref_cell(ref_channels c, size_t rows, size_t row, size_t column);

/*@ requires channels: valid_channels(c) && j < c.inputs;
    terminates \true;
    assigns \nothing;
    ensures value: \result == input_power(c, settings, j); */
double ref_input_power(ref_channels c, ref_settings settings, size_t j);

/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier);
    requires entry: o < c.outputs && j < c.inputs;
    terminates \true;
    assigns \nothing;
    ensures re: \result.re == gradient_re(c, settings, multiplier, price, o, j);
    ensures im: \result.im == gradient_im(c, settings, multiplier, price, o, j); */
ref_complex ref_gradient(ref_channels c, ref_settings settings, const ref_complex *multiplier, double price,
                         size_t o, size_t j);

/* The bias of output o that goes best with the multiplier. */
/*@ requires channels: valid_channels(c) && valid_matrix(c, multiplier) && o < c.outputs;
    terminates \true;
    assigns \nothing;
    ensures re: \result.re == row_bias_re(c, settings, multiplier, o);
    ensures im: \result.im == row_bias_im(c, settings, multiplier, o); */
ref_complex ref_row_bias(ref_channels c, ref_settings settings, const ref_complex *multiplier, size_t o);

#endif
