/* Defines KERNEL_SET for vectors of VECTOR_BYTES. */
#include "fourier/solve_matrix.h"
#include "simd/modes/kernels.h"
#include "support/buffer.h"
#include <float.h>
#include <math.h>
#include <stdint.h>

#include "simd/modes/lanes.inc"

#include "simd/modes/solve.inc"

#include "simd/modes/folds.inc"

#include "simd/modes/spectra.inc"

#include "simd/modes/window_fits.inc"
#include "simd/modes/window_sums.inc"

const mode_kernels KERNEL_SET = {score_folds,   fold_bytes,     widen,       add_aliases, add_spectra,
                                 merge_spectra, export_spectra, window_sums, fit_windows, window_bytes};
