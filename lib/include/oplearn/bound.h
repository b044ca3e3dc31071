/* Subedi and Tewari's bounds on the excess risk of the Fourier estimator. */
#ifndef OPLEARN_BOUND_H
#define OPLEARN_BOUND_H

#include "options.h"

/* Zero means "not given". samples, grid and modes are whole numbers, held in doubles because a small risk
 * needs huge ones. The letters are the paper's. */
typedef struct opl_bound_request {
    size_t size;
    int axes;       /* d: space axes */
    int smoothness; /* s: the Sobolev order; default: the least above d/2 */
    double norm;    /* B: the largest H^s norm of an input or output */
    double bound;   /* C: the largest modulus of a multiplier */
    double samples; /* n */
    double grid;    /* N, points per axis */
    double modes;   /* K: modes -K..K are kept on each axis */
    double risk;    /* if given, the missing sizes are chosen so that the upper bound is at most this */
} opl_bound_request;

/* The upper and lower bounds term by term, and which of their hypotheses fail, as a JSON object. `inputs` and
 * `outputs` may be NULL; otherwise what the request leaves out is taken from them (B and C are estimated). */
OPL_API opl_status opl_bound(const opl_bound_request *request, opl_source *inputs, opl_source *outputs,
                             const opl_options *options, char **json);

#endif
