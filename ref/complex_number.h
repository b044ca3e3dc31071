/* Frama-C does not parse _Complex. This has the same layout. */
#ifndef REF_COMPLEX_NUMBER_H
#define REF_COMPLEX_NUMBER_H

typedef struct {
    double re, im;
} ref_complex;

#endif
