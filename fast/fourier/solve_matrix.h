/* One mode's matrix, for several input channels. */
#pragma once

#include "../support/fields.h"
#include <complex.h>

/* Eigenvalues of the scaled gram up to this are no more than the rounding of the sums themselves. */
#define FAST_LEAST_CUTOFF 1e-13

/* Minimise tr(X gram X^H) - 2 Re tr(cross X^H) + penalty |X|^2 over |X| <= bound, in Frobenius norms. */
typedef struct {
    int p, q;                    /* input and output channels */
    const double complex *gram;  /* [p][p], with a positive diagonal */
    const double complex *cross; /* [q][p] */
    double cutoff; /* with gram scaled to a unit diagonal, eigenvalues up to this count as zero */
    double penalty, bound;
} fast_matrix_problem;

/* Scratch for up to p input and q output channels, to free(); NULL if there is no memory. */
typedef struct fast_matrix_work fast_matrix_work;
fast_matrix_work *fast_matrix_work_create(int p, int q);

/* Fills solution[q][p]. */
fast_status fast_solve_matrix(fast_matrix_work *work, const fast_matrix_problem *problem,
                              double complex *solution);
