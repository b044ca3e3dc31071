/* What the estimator reads and writes. V is an input channel's coefficient on one mode, W an output's. */
#ifndef REF_ESTIMATOR_TYPES_H
#define REF_ESTIMATOR_TYPES_H

#include <stdbool.h>
#include <stddef.h>

#include "complex_number.h"

/* The statistics of samples (x, y). All zeros is the empty set. */
typedef struct {
    double count;
    ref_complex mean_x, mean_y;
    ref_complex comoment; /* sum of (x - mean_x) conj(y - mean_y) */
} ref_moments;

/* Of one field, its mean square and its variance over the points. Of several, the sums of those. */
typedef struct {
    double energy, spread;
} ref_energy;

typedef struct {
    double ridge;
    double bound; /* read only if bounded: the reals have no infinity */
    bool bounded;
    bool bias;
} ref_settings;

/* What the threshold of an unexcited mode rests on, besides the inputs' energy. */
typedef struct {
    double points;   /* of the inputs' grid */
    double roundoff; /* of the inputs' type */
    double rcond;    /* zero for the threshold that the roundoff gives */
} ref_noise;

/* The map from V to multiplier V + bias. */
typedef struct {
    ref_complex multiplier, bias;
} ref_mode_fit;

/* One mode, with several channels. Its multiplier is a matrix, laid out like `cross`. */
typedef struct {
    size_t inputs, outputs;
    const ref_moments *gram;  /* [k * inputs + j] is of (V_k, V_j) */
    const ref_moments *cross; /* [o * inputs + j] is of (W_o, V_j) */
    const ref_moments *power; /* [o] is of (W_o, W_o) */
    const double *threshold;  /* [j] is that of V_j */
} ref_channels;

#endif
