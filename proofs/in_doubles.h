/* Comes first in a proof of the Fourier reference in IEEE doubles. */
#ifndef PROOFS_IN_DOUBLES_H
#define PROOFS_IN_DOUBLES_H

#define ROUNDED_ARITHMETIC
#include "rounded_coefficients.h"

/* Those contracts replace the ones on the reals, so these headers are shut out. */
#define REF_COEFFICIENT_H
#define REF_FIELD_H
#define REF_GRID_H
#define REF_PHASE_H
#define REF_TRANSFORM_H
#define REF_WAVE_H

#endif
