/* Subedi and Tewari's bounds on the excess risk of the Fourier estimator. */
#ifndef OPLEARN_BOUND_H
#define OPLEARN_BOUND_H

#include "options.h"

/* Zero is "not given". The sizes are whole numbers, in doubles because a small risk needs huge ones. */
typedef struct opl_bound_request {
    size_t size;
    int axes;       /* d */
    int smoothness; /* s; default: the least above d/2 */
    double norm;    /* B: the largest H^s norm of an input or output */
    double bound;   /* C: the largest modulus of a multiplier */
    double samples; /* n */
    double grid;    /* N, points per axis */
    double modes;   /* K */
    double risk;    /* choose the sizes that are not given, so that the upper bound is at most this */
} opl_bound_request;

/* Both theorems term by term, with the hypotheses that fail, as a JSON object. `inputs` and `outputs` may be
 * NULL; otherwise they supply what the request leaves out, B and C as estimates. */
OPL_API opl_status opl_bound(const opl_bound_request *request, opl_source *inputs, opl_source *outputs,
                             const opl_options *options, char **json);

#endif
