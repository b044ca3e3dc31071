/* The terms of a sum over the points of a field. */
#ifndef REF_TERMS_H
#define REF_TERMS_H

/* Term i is (a[i] - a_shift) (b[i] - b_shift), or the first factor alone if b is null. */
typedef struct {
    const double *a, *b;
    double a_shift, b_shift;
} ref_terms;

#endif
