/* A basis along one axis. A new one is a file that fills in basis_kind, and a row in table.c.
 * Every function in it is required, except as its comments say. */
#pragma once

#include "data/shape.h"
#include "support/error.h"

/* Encoding or decoding along one axis: a linear map from `from` entries to `to`. Threads may share it. */
typedef struct axis_step {
    size_t from, to;
    size_t work; /* doubles of aligned scratch that `apply` needs */
    double gain; /* by how much it can magnify rounding errors; a fast decoder leaves this at 1 */
    /* Maps [outer][from][inner] to [outer][to][inner], where outer and inner are the sizes of all the axes
     * before and after this one. NULL for the identity. */
    void (*apply)(const struct axis_step *step, size_t outer, size_t inner, const double *in, double *out,
                  double *work);
    void (*release)(void *state);
    void *state;
} axis_step;

typedef struct {
    const field_shape *grid, *trained; /* the grid at hand, and the one the model was fitted on */
    const struct basis_kind *basis;
    int axis, modes;
    bool decodes;
    opl_backend backend;
    /* For gradients, on the fast backend: the step goes the way that `decodes` says, but is the transpose of the step
     * that goes the other way. */
    bool transposed;
} axis_request;

typedef struct basis_kind {
    const char *name;
    bool diagonalises; /* it holds the eigenfunctions of some operators, so the diagonal map makes sense */

    /* With K = `modes`, the functions are numbered first(K) to K. These three are NULL in a basis of values
     * at the training points, which has no K. */
    int (*first)(int modes);
    int (*most_modes)(const field_shape *grid, int axis);
    int (*usual_modes)(int intervals); /* the default K, for points at most 1 / intervals apart */

    /* Makes the step, which the caller releases even if this fails. Returns OPL_ERROR_DATA, and leaves the
     * message to the caller, if the points cannot determine that many functions. */
    opl_status (*step)(const axis_request *request, axis_step *step);
    const struct series_family *family; /* for series_step (series.h); NULL in a basis of values */
} basis_kind;

/* The basis with this constant of opl_basis; NULL if there is none. */
const basis_kind *basis_kind_of(int basis);

void axis_step_release(axis_step *step);
