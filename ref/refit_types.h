/* What `check` knows of one channel on one mode, when it compares two fits of that mode. */
#ifndef REF_REFIT_TYPES_H
#define REF_REFIT_TYPES_H

/* Sums over the samples. */
typedef struct {
    double power;  /* of the mode's squared coefficients; rounding can leave it below zero */
    double spread; /* of the mean squares of what was transformed */
    double energy; /* of the whole fields' mean squares */
} ref_channel_sums;

typedef struct {
    double size, noise; /* the coefficients' 2-norm over the samples, and its rounding's */
    double bulk;        /* in a window: the size of the sums that cancel in its elimination */
} ref_measure;

#endif
