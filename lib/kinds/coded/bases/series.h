/* What the bases of fixed functions share: fitting a series to the points of an axis, and evaluating it. */
#ifndef KINDS_CODED_BASES_SERIES_H
#define KINDS_CODED_BASES_SERIES_H

#include "fast/bases/functions.h"
#include "kinds/coded/bases/basis.h"
#include "ref/basis_types.h"

typedef struct {
    fast_family fast;
    ref_family ref;
    bool periodic; /* 0 and 1 are the same point */
    /* Half turns over [0, 1] per unit of k, if the functions are waves: those that a uniform grid is too coarse
     * for get zero. Otherwise 0, and such a grid is refused. */
    int half_turns;
} series_family;

opl_status series_step(const series_family *family, const axis_request *request, axis_step *step);

/* The reference's, on a line that series_step has laid out. */
opl_status ref_series_step(const series_family *family, const axis_request *request, const fast_line *line,
                           axis_step *step);

#endif
