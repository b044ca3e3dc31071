/* Subedi and Tewari's bounds on the excess risk: the upper one of Theorem 3.2, and the lower one of Theorem
 * 3.3 in the form that its proof supports (docs/corrections.md). */
#pragma once

#include "oplearn/bound.h"

/* n samples, grid N, modes K, d axes, smoothness s, multipliers up to C, and fields of H^s norm up to B. That
 * norm is as in the paper's section 2.3: the sum over |k|_inf <= s of |d^k u|^2. */
typedef opl_bound_request bound_case;

typedef struct {
    double statistical, discretization, truncation, total;
} bound_terms;

bound_terms upper_bound_terms(const bound_case *given);
bound_terms lower_bound_terms(const bound_case *given);

/* The hypotheses that fail, then NULL. */
typedef struct {
    const char *failed[4];
} bound_hypotheses;

bound_hypotheses upper_bound_hypotheses(const bound_case *given);
bound_hypotheses lower_bound_hypotheses(const bound_case *given);

/* The weight of a mode's squared coefficient in the squared H^s norm, along one axis. */
double sobolev_weight(int mode, int smoothness);

/* The hard distribution's largest H^s norm, from the B of Theorem 3.3's proof, which omits each 2 pi. */
double norm_of_scaled(double scaled_norm, int smoothness);

/* Fills in the sizes that are zero, so that the upper bound is at most sized->risk. */
opl_status bound_choose_sizes(bound_case *sized);
