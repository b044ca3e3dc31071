/* The Fourier coefficients of fields, and from the reference a proved bound on the error of each.
 *
 * The coefficient of mode m is w_m times the mean over the points x of u(x) exp(-2 pi i <m,x>), where w_m has a factor
 * 1/2 for each axis on which m is the Nyquist mode. The results have extents (n, channels, 2K_1+1, ..., 2K_d+1), with
 * mode -K first, whatever the layout. n counts every sample, and every step of a trajectory, in row-major order.
 *
 * The options that apply are modes, layout, points, and those on how to run. K is at most half of an axis's points, and
 * by default the largest below that. Fields must be finite, and lie on uniform grids.
 *
 * `bound` is NULL, or needs OPL_BACKEND_REF. It bounds the modulus of the reference's own rounding error, so code that
 * is compared with the reference needs an allowance for its own. The reference refuses values past 2^298, and work that
 * would take it more than about an hour. */
#ifndef OPLEARN_TRANSFORM_H
#define OPLEARN_TRANSFORM_H

#include "options.h"

/* The type and extents that the coefficients will have, as a row-major view without data. */
OPL_API opl_status opl_transform_shape(const opl_view *inputs, const opl_options *options, opl_view *shape);

/* Fills `coefficients`, which is complex128, and `bound`, which is float64. Neither may overlap anything else. The call
 * works in a copy of the coefficients, unless they are row-major and options->scratch_predictions is set. */
OPL_API opl_status opl_transform(const opl_view *inputs, const opl_options *options,
                                 const opl_view *coefficients, const opl_view *bound);

/* Coefficients that are computed as they are read, for data larger than memory. The inputs, and the contexts of the
 * options' callbacks, must outlive them. For the reference, this call reads the inputs once, to check and bound them. */
OPL_API opl_status opl_transform_source(opl_source *inputs, const opl_options *options,
                                        opl_source **coefficients, opl_source **bound);

#endif
