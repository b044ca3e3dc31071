/* The transpose of a multiplier's prediction, which takes weights on the outputs' grid to a gradient on the inputs'. It
 * is another multiplier, and runs as a prediction does. */
#pragma once

#include "kinds/fourier/multiplier.h"

typedef struct fourier_transpose fourier_transpose;

/* The arguments are those of the prediction's plan. */
opl_status fourier_transpose_create(const fourier_multiplier *forward, const field_shape shapes[2],
                                    const bool single[2], const opl_options *options,
                                    fourier_transpose **transpose);
opl_status fourier_transpose_run(fourier_transpose *transpose, const fast_fields *weights,
                                 const fast_fields *by_inputs);
void fourier_transpose_free(fourier_transpose *transpose);
