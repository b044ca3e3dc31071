/* What ref_fit and ref_predict read and write. The caller allocates all of it. */
#ifndef REF_FIT_TYPES_H
#define REF_FIT_TYPES_H

#include "estimator_types.h"
#include "fourier_types.h"

/* The inputs, or the outputs. Their fields are laid out [sample][channel][point]. */
typedef struct {
    ref_grid grid;
    int channels;
} ref_side;

/* The mean mode is listed first. Every other one stands for its opposite too, as fields are real. */
typedef struct {
    ref_side input, output;
    const ref_frequency *modes;
    int mode_count;
} ref_problem;

/* Channels are numbered through the inputs, and then through the outputs. All zeros is the empty set. */
typedef struct {
    ref_moments *pairs;   /* [mode][pair], in the order that spec/gathered.h gives */
    ref_energy *energies; /* [channel] */
} ref_statistics;

typedef struct {
    double *means;             /* [sample][channel] */
    ref_complex *coefficients; /* [sample][channel], on one mode */
} ref_side_room;

typedef struct {
    ref_wave wave; /* for the larger grid */
    ref_side_room input, output;
} ref_room;

#endif
