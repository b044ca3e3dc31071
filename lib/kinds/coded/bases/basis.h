/* A basis along one axis. A new one is a file that fills in basis_kind, and a row in table.c. */
#ifndef KINDS_CODED_BASES_BASIS_H
#define KINDS_CODED_BASES_BASIS_H

#include "data/shape.h"
#include "support/error.h"

/* A linear map along one axis, from `from` entries to `to`. Immutable, so threads may share it. */
typedef struct axis_step {
    size_t from, to;
    size_t work; /* doubles of aligned scratch that `apply` needs */
    double gain; /* on the reference backend, by how much it can magnify rounding errors */
    /* [outer][from][inner] to [outer][to][inner]. NULL for the identity. */
    void (*apply)(const struct axis_step *step, size_t outer, size_t inner, const double *in, double *out,
                  double *work);
    void (*release)(void *state);
    void *state;
} axis_step;

typedef struct {
    const field_shape *grid, *trained; /* the fields', and the ones the model was fitted on */
    const struct basis_kind *basis;
    int axis, modes;
    bool decodes;
    opl_backend backend;
} axis_request;

typedef struct basis_kind {
    const char *name;
    bool diagonalises; /* it holds the eigenfunctions of some operators, so the diagonal map makes sense */

    /* NULL in a basis of values at the training points, which has no K. The functions are numbered from
     * first(K) to K. */
    int (*first)(int modes);
    int (*most_modes)(const field_shape *grid, int axis);
    int (*usual_modes)(int intervals); /* for points no further apart than 1 / intervals */

    /* Whatever it leaves in the step is released, even if it fails. OPL_ERROR_DATA, with the wording left to
     * the caller, if the points cannot carry the modes. */
    opl_status (*step)(const axis_request *request, axis_step *step);
} basis_kind;

/* The basis with this constant of opl_basis; NULL if there is none. */
const basis_kind *basis_kind_of(int basis);

void axis_step_release(axis_step *step);

#endif
