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
    /* [p]: the share of each input's power that is noise, from FAST_LEAST_CUTOFF up. Directions with no more power
     * than that count as absent. */
    const double *noise_shares;
    double penalty, bound;
} fast_matrix_problem;

/* Scratch for up to p input and q output channels, to free(); NULL if there is no memory. */
typedef struct fast_matrix_work fast_matrix_work;
fast_matrix_work *fast_matrix_work_create(int p, int q);

/* Fills solution[q][p]. The price is what meeting the bound added to the penalty. */
fast_status fast_solve_matrix(fast_matrix_work *work, const fast_matrix_problem *problem,
                              double complex *solution, double *price);

/* The Frobenius norm, without squares that could overflow. */
double fast_matrix_norm(const double complex *entries, int count);
